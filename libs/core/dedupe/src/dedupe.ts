// From rows to groups of duplicates. The command, the library and a server's jobs all come here.
import { SUREST } from '@samesay/model';
import type { Cell } from '@samesay/tables';
import { decideGroups } from './decided-results';
import type { RowDecision } from './decisions';
import { groupLinks, type Judge, type Link } from './group-links';
import { Groups } from './groups';
import type { Preference } from './keep-rule';
import { forLanguagesOf } from './languages';
import { linkMeanings } from './meaning-links';
import { refusePassage, type MatchingRun } from './plan';
import { linkRequests } from './request/request-links';
import { asCompared, distinctTexts, itemsOf, rounded, type TextRow } from './rows';
import { RunReader, type OnRead } from './run-reader';
import { weighsRequests } from './senses';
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

/** A sense's candidates among a list of texts, and how it scores any two of them. */
export interface Linking extends Omit<Judge, 'verify' | 'prefer'> {
  /** The places of the texts that may have a duplicate. All else here numbers only those. */
  among: number[];
  links: Link[];
  verify(links: Link[], onRead?: OnRead): Promise<number[]>;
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
  refusePassage(asked.plan.sense);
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

  // 1. Equal texts are one item. Items that differ only in what the sense leaves out are scored as one.
  const items = itemsOf(rows);
  const reader = await RunReader.open(distinctTexts(items), run);
  const folds = itemsOf(await asCompared(items, plan, reader.embed));

  // 2. Candidates, and the means to score them.
  const link = weighsRequests(plan) ? linkRequests : linkMeanings;
  const { among, links, verify, ...judge } = await link(folds, reader, run);
  const linked = among.map((fold) => folds[fold]);

  // 3. Groups, from the best link down. Links are verified as the grouping needs them.
  const keptRows = linked.map((fold) =>
    fold.rows.flatMap((item) => items[item].rows).reduce((x, y) => (prefer(x, y) <= 0 ? x : y)),
  );
  let onRead: OnRead | undefined = (done, total) => onProgress({ phase: 'Verifying', done, total });
  const { merges } = await groupLinks({
    count: linked.length,
    links,
    threshold: plan.threshold,
    signal,
    judge: {
      ...judge,
      verify: (asked) => verify(asked, onRead),
      prefer: weighsRequests(plan) ? undefined : (a, b) => prefer(keptRows[a], keptRows[b]),
    },
    onProgress(done, total): void {
      onRead = undefined;
      onProgress({ phase: 'Grouping', done, total });
    },
  });

  const groups = new Groups(items.length);
  for (const [first, ...alike] of plan.threshold <= SUREST ? folds.map((fold) => fold.rows) : [])
    for (const item of alike) groups.merge(first, item, SUREST);
  for (const { a, b, level } of merges) groups.merge(linked[a].rows[0], linked[b].rows[0], level);
  return { items, groups, work: reader.work };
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
