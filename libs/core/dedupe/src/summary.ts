import { cellText } from '@samesay/tables';
import { groupBy } from './group-by';
import type { Groups } from './groups';
import type { Preference } from './keep-rule';
import type { ModelWork } from './run-reader';
import type { MatchingPlan } from './plan';
import { splitTitle } from './request/fields';
import { rounded, type Item, type TextRow } from './rows';

export interface Grouped {
  items: Item[];
  groups: Groups;
  work: ModelWork;
}

/** A row's place in a group of two or more. */
export interface Membership {
  group: number;
  kept: number;
  /** The highest threshold at which it shares a group with the kept row. */
  probability: number;
}

export interface ShownRow {
  id: string;
  text: string;
}

export interface DedupeSummary extends ModelWork, Pick<MatchingPlan, 'sense' | 'fast' | 'threshold'> {
  rows: number;
  errors: number;
  groups: number;
  /** Rows that are a duplicate of a kept row, and how many of them repeat another row's text. */
  duplicates: number;
  exactDuplicates: number;
  /** Labels that are about two of the rows, if any are. */
  decisions?: number;
  /** How many rows this threshold and some higher ones would remove. */
  removedAt: { threshold: number; duplicates: number }[];
  /** Set if most rows have a title and a body, and another sense was used. */
  suggestedSense?: 'request';
  /** The kept row is the first example. */
  largestGroups: { group: number; rows: number; examples: ShownRow[] }[];
  leastCertain: { probability: number; a: ShownRow; b: ShownRow }[];
}

const LISTED = 5;
const EXAMPLES = 3;
const SHOWN_CHARACTERS = 400;
// Of the way from the threshold to 1.
const HIGHER: number[] = [0, 0.2, 0.4, 0.6, 0.8, 0.9];

export function shownRow({ id, written }: TextRow): ShownRow {
  const clipped = (whole: string): string =>
    whole.length > SHOWN_CHARACTERS ? `${whole.slice(0, SHOWN_CHARACTERS).replace(/[\ud800-\udbff]$/, '')}…` : whole;
  return { id: clipped(cellText(id)), text: clipped(written) };
}

/** Numbers the groups from the largest, and chooses the row that each keeps. */
export function numberGroups(
  rows: TextRow[],
  { items, groups, work }: Grouped,
  prefer: Preference,
  { sense, fast, threshold }: MatchingPlan,
): { memberships: Map<number, Membership>; summary: DedupeSummary } {
  const grouped = items.flatMap((its, item) =>
    its.rows.length > 1 || !groups.isAlone(item) ? its.rows.map((row) => ({ row, item })) : [],
  );
  const folded = [...groupBy(grouped, ({ item }) => groups.rootOf(item)).values()].sort((x, y) => y.length - x.length);
  const memberships = new Map<number, Membership>();
  for (const [index, members] of folded.entries()) {
    const [kept] = members.sort((x, y) => prefer(x.row, y.row));
    for (const { row, item } of members)
      memberships.set(row, { group: index + 1, kept: kept.row, probability: groups.levelBetween(item, kept.item) });
  }

  const errors = rows.filter(({ error }) => error).length;
  const shownItem = (item: number): ShownRow => shownRow(rows[items[item].rows.toSorted(prefer)[0]]);
  const exactDuplicates = rows.length - errors - items.length;
  const removedAt = HIGHER.map((share) => rounded(threshold + share * (1 - threshold))).map((level) => ({
    threshold: level,
    duplicates: exactDuplicates + groups.merges.filter((merge) => rounded(merge.level) >= level).length,
  }));
  const areTickets =
    2 * rows.filter(({ written, isChat }) => !isChat && splitTitle(written).title).length > rows.length;
  const summary: DedupeSummary = {
    rows: rows.length,
    errors,
    groups: folded.length,
    duplicates: memberships.size - folded.length,
    exactDuplicates,
    removedAt,
    ...(areTickets && sense === 'meaning' && { suggestedSense: 'request' }),
    sense,
    fast,
    threshold,
    ...work,
    largestGroups: folded.slice(0, LISTED).map((members, index) => ({
      group: index + 1,
      rows: members.length,
      examples: [...new Set(members.map(({ item }) => item))].slice(0, EXAMPLES).map(shownItem),
    })),
    leastCertain: groups.merges
      .toSorted((x, y) => x.level - y.level || x.a - y.a || x.b - y.b)
      .slice(0, LISTED)
      .map(({ a, b, level }) => ({ probability: rounded(level), a: shownItem(a), b: shownItem(b) })),
  };
  return { memberships, summary };
}
