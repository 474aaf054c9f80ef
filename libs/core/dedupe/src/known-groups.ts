// How well a sense finds the groups that a file is known to have.
import { SamesayError } from '@samesay/system';
import { dedupe } from './dedupe';
import { groupBy } from './group-by';
import { Groups } from './groups';
import { DEFAULT_TOP_K, match } from './match';
import type { MatchingPlan, MatchingRun } from './plan';
import { rounded, type Preparation, type TextRow } from './rows';
import { readTextRows, type TextTable } from './text-table';

export interface GroupedRows {
  rows: TextRow[];
  /** For each row. */
  groups: string[];
}

/** Over all pairs of rows. Precision is null where nothing is grouped. */
export interface PairScores {
  threshold: number;
  removed: number;
  precision: number | null;
  recall: number;
  f1: number;
}

export interface GroupScores extends PairScores, Pick<MatchingPlan, 'sense' | 'fast'> {
  rows: number;
  /** Rows after the first of their group, which is their original. */
  copies: number;
  curve: PairScores[];
  /** The share of copies whose original is the best match among all the originals, and among the best five. */
  originalFirst: number;
  originalInTopFive: number;
}

const NAMES_ORIGINALS: RegExp = /dup\w*[ _-]?of|original|parent/i;
const CURVE_STEP = { probability: 0.05, cosine: 0.02 };

/** `data.within` is the column of groups. One called `duplicate_of` or the like holds ids. A blank is in no group. */
export async function readGroupedRows(data: TextTable, run: Preparation): Promise<GroupedRows> {
  const read = (await readTextRows(data, run)).filter(({ error }) => !error);
  const ids = new Map(data.id ? read.map(({ id }, row) => [String(id), row]) : []);
  // Small numbers may be both ids and the names of groups, so only the column's name can tell.
  const namesOriginals = NAMES_ORIGINALS.test(data.within?.name ?? '');
  const joined = new Groups(read.length);
  for (const [name, [first, ...others]] of groupBy(read.keys(), (row) => read[row].scope)) {
    const original = namesOriginals ? ids.get(name) : undefined;
    for (const row of name === '' ? [] : others.concat(original ?? []))
      if (joined.rootOf(row) !== joined.rootOf(first)) joined.merge(row, first, 1);
  }
  if (joined.merges.length === 0) {
    const remedy = 'Give `groups` a column in which duplicates have the same value.';
    throw new SamesayError('invalid-input', `No two rows of ${data.table.name} are in one group. ${remedy}`);
  }
  return { rows: read.map((row) => ({ ...row, scope: '' })), groups: read.map((_, row) => String(joined.rootOf(row))) };
}

const pairsIn = (names: unknown[]): number =>
  [...groupBy(names, (name) => name).values()].reduce((sum, { length }) => sum + (length * (length - 1)) / 2, 0);

async function pairCurve({ rows, groups }: GroupedRows, run: MatchingRun): Promise<PairScores[]> {
  const { threshold: own, fast } = run.plan;
  const { evidence } = await dedupe(rows, run, { withEvidence: true });
  const step = CURVE_STEP[fast ? 'cosine' : 'probability'];
  const steps = Array.from({ length: 1 / step }, (_, place) => rounded(place * step));
  const thresholds = [...new Set([own, ...steps.filter((one) => one >= (evidence?.lowestThreshold ?? 0))])];
  const truePairs = pairsIn(groups);
  return thresholds
    .sort((x, y) => x - y)
    .map((threshold) => {
      const joined = new Groups(rows.length);
      for (const [a, { links }] of evidence?.rows.entries() ?? [])
        for (const { row, probability } of links) if (probability >= threshold) joined.merge(a, row, probability);
      const found = rows.map((_, row) => joined.rootOf(row));
      const [all, right] = [found, found.map((root, row) => `${root} ${groups[row]}`)].map(pairsIn);
      const [precision, recall] = [all > 0 ? right / all : null, right / truePairs];
      return { threshold, removed: joined.merges.length, precision, recall, f1: (2 * right) / (all + truePairs) };
    });
}

/** For each copy, its original's place among its matches from 0, or -1. */
async function originalRanks({ rows, groups }: GroupedRows, run: MatchingRun): Promise<number[]> {
  const members = [...groupBy(rows.keys(), (row) => groups[row]).values()];
  const originals = members.map(([first], id) => ({ ...rows[first], id }));
  const copies = members.flatMap(([, ...others], id) => others.map((row) => ({ ...rows[row], id })));
  const { matches } = await match(copies, originals, DEFAULT_TOP_K, { ...run, plan: { ...run.plan, threshold: 0 } });
  return copies.map(({ id }, copy) => matches.get(copy)?.findIndex((found) => found.id === id) ?? -1);
}

export async function scoreGroups(known: GroupedRows, run: MatchingRun): Promise<GroupScores> {
  const { sense, fast, threshold } = run.plan;
  const curve = await pairCurve(known, run);
  const ranks = await originalRanks(known, { ...run, plan: { ...run.plan, restart: false } });
  return {
    sense,
    fast,
    rows: known.rows.length,
    copies: ranks.length,
    ...(curve.find((point) => point.threshold === threshold) as PairScores),
    curve,
    originalFirst: ranks.filter((rank) => rank === 0).length / ranks.length,
    originalInTopFive: ranks.filter((rank) => rank >= 0).length / ranks.length,
  };
}
