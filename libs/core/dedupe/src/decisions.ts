// People's decisions: which rows they are about, and how they change groups. The web page runs this too.
import { cellText, type Cell } from '@samesay/tables';
import { Groups, type Bound } from './groups';
import type { Preference } from './keep-rule';

/** A label, as label.proto describes it. It names texts and not rows, so that it holds in any file. */
export interface Decision {
  a: string;
  b: string;
  same: boolean;
  columns?: string[];
  aId?: string;
  keepsA?: boolean;
}

/** A decision with the rows that it is about, by their places. */
export interface RowDecision<Own extends Decision = Decision> {
  decision: Own;
  a: number[];
  b: number[];
}

export interface DecidableRow {
  id: Cell;
  /** As it was compared. */
  written: string;
  scope?: string;
  error?: string;
}

/** The form in which a decision holds a text. A spreadsheet may have changed its line breaks. */
export const decidedText = (text: string): string => text.normalize('NFC').replace(/\r\n?/g, '\n').trim();

/** Finds the rows of one file that a decision's text names. */
export class RowFinder {
  private readonly indexes: Map<string, Map<string, number[]>> = new Map();

  /** `cellsOf` gives a column's cell in each row, if the file has that column. */
  constructor(
    readonly rows: DecidableRow[],
    readonly compared: string[],
    private readonly cellsOf: (column: string) => Cell[] | undefined,
  ) {}

  /** Before any cleaning. */
  ownText(row: number, columns: string[] = this.compared): string {
    const texts = columns.map((column) => decidedText(cellText(this.cellsOf(column)?.[row])));
    return texts.filter(Boolean).join('\n\n');
  }

  /** The rows that have the text in the compared columns, cleaned or not, or in the columns where it was decided. */
  find(text: string, columns: string[] = []): number[] {
    const indexes = [this.index('', (row) => decidedText(this.rows[row].written))];
    for (const names of [this.compared, columns]) {
      if (names.length > 0 && names.every((name) => this.cellsOf(name)))
        indexes.push(this.index(JSON.stringify(names), (row) => this.ownText(row, names)));
    }
    return [...new Set(indexes.flatMap((index) => index.get(text) ?? []))].sort((x, y) => x - y);
  }

  private index(name: string, textOf: (row: number) => string): Map<string, number[]> {
    const known = this.indexes.get(name);
    if (known) return known;
    const index = new Map<string, number[]>();
    for (const [row, { error }] of this.rows.entries()) {
      if (error) continue;
      const text = textOf(row);
      const rows = index.get(text) ?? [];
      rows.push(row);
      index.set(text, rows);
    }
    this.indexes.set(name, index);
    return index;
  }
}

/** The decisions that have their text `a` in the first file and `b` in the second, which by default is the same file. */
export function locate<Own extends Decision>(
  decisions: Own[],
  ofA: RowFinder,
  ofB: RowFinder = ofA,
): RowDecision<Own>[] {
  const isOneText = (rows: number[], finder: RowFinder): boolean =>
    rows.every((row) => finder.rows[row].written === finder.rows[rows[0]].written);
  return decisions.flatMap((decision) => {
    let [a, b] = [ofA.find(decision.a, decision.columns), ofB.find(decision.b, decision.columns)];
    const named = a.filter((row) => cellText(ofA.rows[row].id) === decision.aId);
    if (named.length > 0) [a, b] = [named, ofA === ofB ? b.filter((row) => !named.includes(row)) : b];
    // "Same" was said of two titles, say, and now several reports with other bodies have one of them.
    const isUnclear = decision.same && !(isOneText(a, ofA) && isOneText(b, ofB));
    return a.length === 0 || b.length === 0 || isUnclear ? [] : [{ decision, a, b }];
  });
}

/** Groups of rows that never hold both sides of a "different". */
class SeparatedGroups {
  readonly groups: Groups;
  /** By a group's root: twice the number of each decision whose side `a` it holds, and one more for `b`. */
  private readonly sides: Map<number, Set<number>> = new Map();

  constructor(count: number, different: RowDecision[]) {
    this.groups = new Groups(count);
    for (const [side, rows] of different.flatMap(({ a, b }) => [a, b]).entries())
      for (const row of rows) this.sides.set(row, (this.sides.get(row) ?? new Set<number>()).add(side));
  }

  join(a: number, b: number, level: number): void {
    const [x, y] = [this.groups.rootOf(a), this.groups.rootOf(b)];
    if (x === y) return;
    const [inX, inY] = [this.sides.get(x), this.sides.get(y)];
    if (inX && inY && [...inY].some((side) => inX.has(side ^ 1))) return;
    this.groups.merge(a, b, level);
    if (inX ?? inY) this.sides.set(this.groups.rootOf(a), new Set([...(inX ?? []), ...(inY ?? [])]));
  }
}

/**
 * The groups of rows that the model's merges make once the decisions have had their say, and the order in which they
 * keep rows. `merges` come from the surest down, and the decisions from the oldest.
 */
export function regroup(
  rows: DecidableRow[],
  merges: Bound[],
  decided: RowDecision[],
  prefer: Preference = (x, y) => x - y,
): { groups: Groups; prefer: Preference } {
  const separated = new SeparatedGroups(
    rows.length,
    decided.filter(({ decision }) => !decision.same),
  );
  const same = decided.filter(({ decision }) => decision.same);
  for (const { a, b } of same) {
    const [firsts, partners] = [a, b].map((side) => new Map(side.toReversed().map((row) => [rows[row].scope, row])));
    for (const row of [...a, ...b]) {
      const first = firsts.get(rows[row].scope);
      if (first !== undefined && partners.has(rows[row].scope)) separated.join(first, row, 1);
    }
  }

  // A group that a decision has split lives on in parts, so that it still holds together when the row that linked it leaves.
  const { groups } = separated;
  const undecided = new Groups(rows.length);
  const parts = new Map<number, number[]>();
  for (const { a, b, level } of merges) {
    const [x, y] = [undecided.rootOf(a), undecided.rootOf(b)];
    if (x === y) continue;
    const [ofX, ofY] = [parts.get(x) ?? [x], parts.get(y) ?? [y]];
    separated.join(a, b, level);
    for (const one of ofX) for (const other of ofY) separated.join(one, other, level);
    undecided.merge(a, b, level);
    parts.set(undecided.rootOf(a), [...new Set([...ofX, ...ofY].map((row) => groups.rootOf(row)))]);
  }

  const ranks = new Map<number, number>();
  for (const [age, { decision, a }] of same.entries())
    if (decision.keepsA) for (const row of a) ranks.set(row, age + 1);
  return { groups, prefer: (x, y) => (ranks.get(y) ?? 0) - (ranks.get(x) ?? 0) || prefer(x, y) };
}
