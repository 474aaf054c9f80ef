// The candidates of the sense `request`: nearest by vector, and nearest by rare words.
import { dot, logit } from '@samesay/math';
import { pace } from '@samesay/system';
import type { Linking } from '../dedupe';
import type { Link } from '../group-links';
import type { Found, Sides } from '../match';
import { distinctLinks, nearestLinks } from '../search/nearest-links';
import type { MatchingPlan, MatchingRun } from '../plan';
import type { ScopedText } from '../rows';
import type { RunReader } from '../run-reader';
import { ReportCorpus, type Report } from './corpus';
import {
  likeness,
  probabilityOf,
  readLogOdds,
  surroundingsOf,
  upperBoundOf,
  type Read,
  type ReportPair,
  type Surroundings,
} from './scoring';

type Scoring = Pick<MatchingPlan, 'request' | 'threshold' | 'candidates' | 'unread'>;

const SHORTLISTED = 10;

/** How many each of the two searches gives. */
export const shortlistSize = ({ candidates }: Scoring): number => Math.max(SHORTLISTED, 2 * candidates);

/** An English model's vectors say nothing of another language. */
const boundOf = (pair: ReportPair, { request, unread }: Scoring): number =>
  unread?.has(pair.a.text) || unread?.has(pair.b.text) ? -Infinity : upperBoundOf(pair, request);

/** Each item's report, and for each of the first `asking` its shortlist among those from `firstHeld` on. */
async function shortlist(
  items: ScopedText[],
  { asking, firstHeld }: Record<'asking' | 'firstHeld', number>,
  reader: Pick<RunReader, 'embed'>,
  run: MatchingRun,
): Promise<{ reports: Report[]; lists: number[][] }> {
  const { plan, signal } = run;
  const corpus = new ReportCorpus();
  for (const [key, { text }] of items.entries()) {
    corpus.add(key, text);
    await pace(key, signal);
  }
  const reports = await corpus.describe(
    items.map(({ text }) => text),
    reader.embed,
    signal,
  );
  const located = reports.map(({ vector }, item) => ({ vector, scope: items[item].scope }));
  const count = shortlistSize(plan) + 1;
  const search = { count: shortlistSize(plan), floor: -Infinity };
  const nearest = await nearestLinks(located.slice(0, asking), located.slice(firstHeld), search, run);
  const lists: number[][] = [];
  for (const [a, { scope, text }] of items.slice(0, asking).entries()) {
    const worded = corpus.terms.search(reports[a].words, count, (b) => b >= firstHeld && items[b].scope === scope);
    const near = nearest[a].map(({ b }) => firstHeld + b);
    lists.push([...new Set([...near, ...worded])].filter((b) => items[b].text !== text));
    await pace(a, signal);
  }
  return { reports, lists };
}

/** The reports of one file, with each one's likeliest duplicates. */
export async function reportsAmong(
  items: ScopedText[],
  reader: Pick<RunReader, 'embed'>,
  run: MatchingRun,
): Promise<{ reports: Report[]; links: Link[]; pairOf(link: Pick<Link, 'a' | 'b'>): ReportPair }> {
  const { reports, lists } = await shortlist(items, { asking: items.length, firstHeld: 0 }, reader, run);
  const around: Surroundings[] = [];
  const links: Link[] = [];
  for (const [a, list] of lists.entries()) {
    const others = list.map((b) => reports[b]);
    around.push(surroundingsOf(reports[a], others));
    const ranked = list.map((b) => ({ b, likeness: likeness(reports[a], reports[b]) }));
    for (const { b } of ranked.sort((x, y) => y.likeness - x.likeness).slice(0, run.plan.candidates))
      links.push({ a, b, cosine: dot(reports[a].vector, reports[b].vector) });
    await pace(a, run.signal);
  }
  return {
    reports,
    links: distinctLinks(links),
    pairOf: ({ a, b }) => ({ a: reports[a], b: reports[b], around: [around[a], around[b]] }),
  };
}

export async function linkRequests(items: ScopedText[], reader: RunReader, run: MatchingRun): Promise<Linking> {
  const { plan } = run;
  const { reports, links, pairOf } = await reportsAmong(items, reader, run);
  // The other pairs of a group only have to show that it has not drifted, so they pass on less than its links.
  const slackOf = ({ a, b }: Link): number =>
    plan.request[reports[a].body || reports[b].body ? 'reports' : 'sentences'].slack;
  return {
    among: [...items.keys()],
    links: links.filter((link) => probabilityOf(boundOf(pairOf(link), plan)) >= plan.threshold),
    cosine: (a, b) => dot(reports[a].vector, reports[b].vector),
    upperBound: (link) => probabilityOf(boundOf(pairOf(link), plan) + slackOf(link)),
    async verify(asked, onRead) {
      const logOdds = await readLogOdds(asked.map(pairOf), plan.request, (pairs) => reader.read(pairs, onRead));
      return asked.map((link, at) => probabilityOf(logOdds[at] + slackOf(link)));
    },
    asLink: (link, score) => probabilityOf(logit(score) - slackOf(link)),
  };
}

/**
 * Scores each new report against the best of its shortlist, whose places are `b`. Where none may reach the threshold,
 * the best is given with no probability.
 */
export async function scoreShortlists(
  shortlists: { report: Report; others: Report[] }[],
  plan: Scoring,
  read: Read,
): Promise<Found[]> {
  const best: (Found & { pair: ReportPair; mayPass: boolean })[] = [];
  for (const [a, { report, others }] of shortlists.entries()) {
    const around = surroundingsOf(report, others);
    const ranked = others
      .map((other, b) => {
        const pair: ReportPair = { a: report, b: other, around: [around] };
        const bound = boundOf(pair, plan);
        return { a, b, pair, bound, mayPass: probabilityOf(bound) >= plan.threshold };
      })
      .sort((x, y) => y.bound - x.bound || x.b - y.b);
    best.push(...ranked.slice(0, plan.candidates).filter(({ mayPass }, place) => mayPass || place === 0));
    await pace(a);
  }
  const passing = best.filter(({ mayPass }) => mayPass);
  const logOdds = await readLogOdds(
    passing.map(({ pair }) => pair),
    plan.request,
    read,
  );
  const scores = new Map(passing.map((one, at) => [one, probabilityOf(logOdds[at])]));
  return best.map((one) => ({ a: one.a, b: one.b, probability: scores.get(one) }));
}

export async function findRequests({ asking, held }: Sides, reader: RunReader, run: MatchingRun): Promise<Found[]> {
  const firstHeld = asking.length;
  const { reports, lists } = await shortlist(asking.concat(held), { asking: firstHeld, firstHeld }, reader, run);
  const found = await scoreShortlists(
    lists.map((list, a) => ({ report: reports[a], others: list.map((b) => reports[b]) })),
    run.plan,
    (pairs) => reader.read(pairs, (done, total) => run.onProgress({ phase: 'Verifying', done, total })),
  );
  return found.map((one) => ({ ...one, b: lists[one.a][one.b] - firstHeld }));
}
