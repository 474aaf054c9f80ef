// From rows to groups of duplicates. The command, the library and a server's jobs all come here.
import { dot } from '@samesay/math';
import type { Cell } from '@samesay/tables';
import { CROWD_COUNT, CROWD_FLOOR } from './crowding';
import { decideGroups } from './decided-results';
import type { RowDecision } from './decisions';
import { groupLinks, type Link } from './group-links';
import { Groups } from './groups';
import type { Preference } from './keep-rule';
import { forLanguagesOf } from './languages';
import { LinkScorer } from './link-scorer';
import { distinctLinks, literalLinks, nearestOthers } from './nearest-links';
import { NEIGHBOURS, Neighbourhoods } from './neighbourhoods';
import type { MatchingRun } from './plan';
import { distinctTexts, itemsOf, rounded, type TextRow } from './rows';
import { numberGroups, type DedupeSummary, type Grouped, type Membership } from './summary';

/** What a client needs of a row to regroup a file at another threshold, or by a person's decisions. */
export type RowEvidence = {
  id: Cell;
  /** As it was compared: joined and cleaned. */
  text: string;
  /** Its own text in each compared column, if that is not simply the cell's. */
  fields?: string[];
  /** Other rows, by their places from 0. The links at or over a threshold join the groups of that threshold. */
  links: { row: number; probability: number }[];
};

interface Evidence {
  rows: RowEvidence[];
  /** Links were looked for down to this. */
  lowestThreshold: number;
}

export interface Deduped {
  /** By a row's place. A row in no group has none. */
  memberships: Map<number, Membership>;
  summary: DedupeSummary;
  evidence?: Evidence;
}

// How far under the threshold the near misses are found.
const PROBABILITY_SHARE = 0.5;
const COSINE_SHARE = 0.9;

/** Each group keeps the row that `prefer` puts first: by default, its earliest. */
export async function dedupe(
  rows: TextRow[],
  asked: MatchingRun,
  {
    prefer = (x, y) => x - y,
    withEvidence,
    decided = [],
  }: { prefer?: Preference; withEvidence?: boolean; decided?: RowDecision[] } = {},
): Promise<Deduped> {
  const run = await forLanguagesOf(rows, asked);
  const grouped: Grouped & { evidence?: Evidence } = await (withEvidence ? groupWithEvidence : groupRows)(
    rows,
    prefer,
    run,
  );
  const final = decideGroups(rows, grouped, decided, prefer);
  const { memberships, summary } = numberGroups(rows, final.grouped, final.prefer, run.plan);
  return { memberships, summary: { ...summary, decisions: decided.length || undefined }, evidence: grouped.evidence };
}

async function groupRows(rows: TextRow[], prefer: Preference, run: MatchingRun): Promise<Grouped> {
  const { plan, signal, onProgress } = run;

  // 1. Equal texts are one item.
  const texts = distinctTexts(rows);
  const items = itemsOf(rows, texts);
  const scorer = await LinkScorer.open(texts, run);
  const { rules } = scorer;
  const vectors = await scorer.vectors();
  const located = items.map(({ scope, text }) => ({ scope, vector: vectors[text], text: texts[text] }));
  const ofTexts = ({ a, b, cosine }: Link): Link => ({ a: items[a].text, b: items[b].text, cosine });

  // 2. Candidates: the nearest by vector, and the nearest among those that share an item's literals.
  const nearest = await nearestOthers(located, {
    count: Math.max(plan.candidates, rules.weighsCrowding ? CROWD_COUNT : NEIGHBOURS),
    floor: rules.weighsCrowding ? CROWD_FLOOR : plan.floor,
    signal,
    onProgress: (done, total) => onProgress({ phase: 'Finding candidates', done, total }),
  });
  const { crowds, candidates } = await scorer.candidates(nearest, ofTexts);
  const search = { count: plan.candidates, floor: plan.floor, signal };
  const links = distinctLinks([
    ...candidates.flat(),
    ...(rules.readsLiterals ? await literalLinks(located, located, search) : []),
  ]);

  // 3. A link's score: the cascade's, weighed by what else lies near its texts.
  const neighbourhoods = new Neighbourhoods(
    located.map(({ vector }) => vector),
    nearest,
  );
  const inContext = (link: Link, probability: number): number =>
    plan.sense === 'request' && !plan.fast ? neighbourhoods.adjust(link, probability) : probability;
  let isGrouping = false;
  const verify = async (asked: Link[]): Promise<number[]> => {
    const probabilities = await scorer.verify(
      asked.map(ofTexts),
      isGrouping ? undefined : (done, total) => onProgress({ phase: 'Verifying', done, total }),
    );
    return asked.map((link, index) => inContext(link, probabilities[index]));
  };

  // 4. Groups, from the best link down. Links are verified as the grouping needs them.
  const keptRows = items.map((item) => item.rows.reduce((x, y) => (prefer(x, y) <= 0 ? x : y)));
  const groups = await groupLinks({
    count: items.length,
    links,
    threshold: plan.threshold,
    signal,
    judge: {
      cosine: (a, b) => dot(located[a].vector, located[b].vector),
      upperBound: (link) => inContext(link, scorer.upperBound(ofTexts(link))),
      verify,
      asLink: ({ a, b, cosine }, score) =>
        rules.asLink(score, cosine, (crowds[a].crowding(b) + crowds[b].crowding(a)) / 2),
      prefer: plan.sense === 'meaning' || plan.fast ? (a, b) => prefer(keptRows[a], keptRows[b]) : undefined,
    },
    onProgress(done, total): void {
      isGrouping = true;
      onProgress({ phase: 'Grouping', done, total });
    },
  });
  return { items, groups, work: scorer.work };
}

/** The groups of `groupRows`, with the links that made them and those that a lower threshold would add. */
async function groupWithEvidence(
  rows: TextRow[],
  prefer: Preference,
  run: MatchingRun,
): Promise<Grouped & { evidence: Evidence }> {
  const { threshold, fast, floor } = run.plan;
  const lowestThreshold = rounded(threshold * (fast ? COSINE_SHARE : PROBABILITY_SHARE));
  const plan = { ...run.plan, threshold: lowestThreshold, floor: fast ? lowestThreshold : floor };
  const { items, groups: widest, work } = await groupRows(rows, prefer, { ...run, plan });

  const evidence = rows.map(({ id, written }): RowEvidence => ({ id, text: written, links: [] }));
  for (const [first, ...equal] of items.map((item) => item.rows))
    for (const row of equal) evidence[row].links.push({ row: first, probability: 1 });
  const groups = new Groups(items.length);
  for (const { a, b, level } of widest.merges) {
    evidence[items[a].rows[0]].links.push({ row: items[b].rows[0], probability: rounded(level) });
    if (level >= threshold) groups.merge(a, b, level);
  }
  return { items, groups, work, evidence: { rows: evidence, lowestThreshold } };
}
