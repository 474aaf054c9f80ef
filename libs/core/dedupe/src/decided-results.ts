// Decisions have the last word on what `dedupe` and `match` found, however that was scored.
import { cellText, fieldText, wholeColumn, type Cell, type Field, type Table } from '@samesay/tables';
import type { RowEvidence } from './dedupe';
import { locate, regroup, RowFinder, type Decision, type RowDecision } from './decisions';
import { groupBy } from './group-by';
import { Groups, type Bound } from './groups';
import type { Preference } from './keep-rule';
import type { Match, Matched } from './match';
import type { TextRow } from './rows';
import type { Grouped } from './summary';

/** A table with the columns that are compared, and its rows as they were read. */
export interface ReadTable {
  table: Table;
  columns: Field[];
  rows: TextRow[];
}

async function readFinder({ table, columns, rows }: ReadTable, decisions: Decision[]): Promise<RowFinder> {
  const compared = columns.map(({ name }) => name);
  const wanted = new Set(decisions.flatMap((decision) => decision.columns ?? []));
  const others = table.columns.flatMap((name, column) => (wanted.has(name) ? [wholeColumn(table, column)] : []));
  const held = [...others, ...columns].map((field) => ({ ...field, cells: [] as Cell[] }));
  for await (const row of table.rows) for (const field of held) field.cells.push(fieldText(row.cells, field));
  const byName = new Map(held.map(({ name, cells }) => [name, cells]));
  return new RowFinder(rows, compared, (name) => byName.get(name));
}

/** Lets a client tell which rows a decision is about, where their texts are nested in a cell or are a chat's. */
export async function addFieldTexts({ table, columns }: Omit<ReadTable, 'rows'>, rows: RowEvidence[]): Promise<void> {
  let row = 0;
  for await (const { cells } of table.rows) {
    const fields = columns.map((field) => fieldText(cells, field));
    if (columns.some(({ column }, at) => fields[at] !== cellText(cells[column]))) rows[row].fields = fields;
    row++;
  }
}

export async function decisionsOn(data: ReadTable, decisions: Decision[] = []): Promise<RowDecision[]> {
  return decisions.length === 0 ? [] : locate(decisions, await readFinder(data, decisions));
}

export function decideGroups(
  rows: TextRow[],
  grouped: Grouped,
  decided: RowDecision[],
  given: Preference,
): { grouped: Grouped; prefer: Preference } {
  if (decided.length === 0) return { grouped, prefer: given };
  const firstRow = (item: number): number => grouped.items[item].rows[0];
  const merges = [
    ...grouped.items.flatMap(({ rows: [a, ...copies] }) => copies.map((b): Bound => ({ a, b, level: 1 }))),
    ...grouped.groups.merges.map(({ a, b, level }) => ({ a: firstRow(a), b: firstRow(b), level })),
  ].sort((x, y) => y.level - x.level);
  const { groups: ofRows, prefer } = regroup(rows, merges, decided, given);

  // A decision may have split the rows of one item.
  const items = grouped.items.flatMap((item) =>
    [...groupBy(item.rows, (row) => ofRows.rootOf(row)).values()].map((part) => ({ ...item, rows: part })),
  );
  const itemOf = new Int32Array(rows.length);
  for (const [number, item] of items.entries()) for (const row of item.rows) itemOf[row] = number;
  const groups = new Groups(items.length);
  for (const { a, b, level } of ofRows.merges)
    if (groups.rootOf(itemOf[a]) !== groups.rootOf(itemOf[b])) groups.merge(itemOf[a], itemOf[b], level);
  return { grouped: { ...grouped, items, groups }, prefer };
}

/** For each row of `data` that has any, the rows of `against` that were called the same or different. */
async function partnersOf(
  data: ReadTable,
  against: ReadTable,
  decisions: Decision[],
): Promise<{ partners: Map<number, Map<TextRow, boolean>>; count: number }> {
  const [own, other] = [await readFinder(data, decisions), await readFinder(against, decisions)];
  const decided = [
    ...locate(decisions, own, other),
    ...locate(decisions, other, own).map(({ decision, a, b }) => ({ decision, a: b, b: a })),
  ];
  const partners = new Map<number, Map<TextRow, boolean>>();
  for (const { decision, a, b } of decided) {
    for (const row of a) {
      const known = partners.get(row) ?? new Map<TextRow, boolean>();
      for (const partner of b.map((place) => against.rows[place]))
        if (partner.scope === data.rows[row].scope) known.set(partner, decision.same && known.get(partner) !== false);
      partners.set(row, known);
    }
  }
  return { partners, count: new Set(decided.map(({ decision }) => decision)).size };
}

/** `find` gives each row its best `topK` matches by the model. */
export async function decideMatches<Work>(
  [data, against]: [ReadTable, ReadTable],
  topK: number,
  find: (topK: number) => Promise<Matched<Work>>,
  decisions: Decision[] = [],
): Promise<Matched<Work & { decisions?: number }>> {
  const { partners, count = 0 } = decisions.length > 0 ? await partnersOf(data, against, decisions) : {};
  const refused = [...(partners?.values() ?? [])].map((known) => [...known.values()].filter((same) => !same).length);
  // So that the next best can take the place of a match that was refused. Each costs every row a candidate.
  const spare = refused.reduce((most, own) => Math.max(most, Math.min(own, topK)), 0);
  const found = await find(topK + spare);
  for (const [row, all] of found.matches) {
    const known = [...(partners?.get(row) ?? [])];
    const isDecided = ({ id, text }: Pick<Match, 'id' | 'text'>): boolean =>
      known.some(([partner]) => partner.written === text && cellText(partner.id) === cellText(id));
    const accepted = known.flatMap(([{ id, written }, same]) => (same ? [{ id, probability: 1, text: written }] : []));
    const miss = found.nearest?.get(row);
    if (miss && isDecided(miss)) found.nearest?.delete(row);
    found.matches.set(row, [...accepted, ...all.filter((one) => !isDecided(one))].slice(0, topK));
  }
  return { ...found, work: { ...found.work, decisions: count || undefined } };
}
