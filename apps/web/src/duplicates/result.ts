// A dedupe job's result: read, grouped again at any threshold, and written as a file.
import { Groups, type DedupeReport, type RowEvidence } from '@samesay/dedupe';
import { SamesayError } from '@samesay/system';
import { cellText, distinctNames, type Cell, type LineFormat } from '@samesay/tables';
import { tableFile } from '../parts/files';
import type { Label } from '../review/labels';

export interface ResultRow extends Pick<RowEvidence, 'id' | 'text'> {
  /** The input's. */
  cells: Cell[];
  error?: string;
}

/** A dedupe job's rows, with all that it takes to group them again. */
export interface DedupeResult extends Required<DedupeReport> {
  table: ResultRow[];
  /** Two rows by their places, the surest first. */
  links: { a: number; b: number; probability: number }[];
  /** The first row that has each text. */
  rowOfText: Map<string, number>;
}

const ADDED_COLUMNS: string[] = ['group', 'duplicate_of', 'probability', 'error'];

/** JSON.parse would round a long id. */
function withEveryDigit(_key: string, value: unknown, { source = '' }: { source?: string } = {}): unknown {
  return typeof value === 'number' && !Number.isSafeInteger(value) && /^-?\d+$/.test(source) ? BigInt(source) : value;
}

/** `lines` are the JSON Lines of a job that was asked for evidence. */
export async function readResult(report: Required<DedupeReport>, lines: AsyncIterable<string>): Promise<DedupeResult> {
  const { columns } = report.evidence;
  const [errorKey, evidenceKey] = distinctNames([...columns, ...ADDED_COLUMNS, 'evidence']).slice(-2);
  const result: DedupeResult = { ...report, table: [], links: [], rowOfText: new Map() };
  for await (const line of lines) {
    const cells = new Map<string, Cell>(
      Object.entries(JSON.parse(line, /\d{16}/.test(line) ? withEveryDigit : undefined)),
    );
    const { id, text, links } = cells.get(evidenceKey) as RowEvidence;
    const error = cellText(cells.get(errorKey)) || undefined;
    const a = result.table.push({ id, text, error, cells: columns.map((column) => cells.get(column)) }) - 1;
    for (const { row, probability } of links) result.links.push({ a, b: row, probability });
    if (!error && !result.rowOfText.has(text)) result.rowOfText.set(text, a);
  }
  if (result.table.length !== report.rows)
    throw new SamesayError('unavailable', 'The result was cut short on its way here. Open it again under Jobs.');
  result.links.sort((x, y) => y.probability - x.probability);
  return result;
}

export interface Member {
  row: number;
  /** The highest threshold at which it shares a group with the kept row. */
  probability: number;
}

export interface Grouping {
  /** Of two rows or more, from the largest. Each is in the file's order, and keeps its first. */
  groups: Member[][];
  duplicates: number;
  /** The labels whose two texts are both in the file. */
  decisions: number;
}

/** The groups at a threshold. A person's "same" joins two rows at any threshold, and "different" keeps them apart. */
export function regroup({ table, links, rowOfText }: DedupeResult, threshold: number, labels: Label[]): Grouping {
  const sets = new Groups(table.length);
  const join = (a: number, b: number, level: number): void => {
    const [x, y] = [sets.rootOf(a), sets.rootOf(b)];
    if (x !== y && !sets.limitBetween(x, y)) sets.merge(a, b, level);
  };
  const decided = labels.flatMap(({ a, b, label }) => {
    const [x, y] = [rowOfText.get(a), rowOfText.get(b)];
    return x === undefined || y === undefined ? [] : [{ x, y, label }];
  });

  // Copies first, so that a decision on a text holds for all its rows.
  for (const [row, { text, error }] of table.entries()) if (!error) join(rowOfText.get(text) as number, row, 1);
  for (const { x, y, label } of decided) if (label === 0) sets.limit({ a: x, b: y, level: 0 });
  for (const { x, y, label } of decided) if (label === 1) join(x, y, 1);
  for (const { a, b, probability } of links) if (probability >= threshold) join(a, b, probability);

  const byRoot = new Map<number, Member[]>();
  for (const row of table.keys()) {
    const root = sets.rootOf(row);
    const members = byRoot.get(root) ?? [];
    members.push({ row, probability: sets.levelBetween(row, members[0]?.row ?? row) });
    byRoot.set(root, members);
  }
  const groups = [...byRoot.values()].filter(({ length }) => length > 1).sort((x, y) => y.length - x.length);
  return { groups, duplicates: table.length - byRoot.size, decisions: decided.length };
}

interface FileChoice {
  /** The input's. */
  fileName: string;
  format: LineFormat;
  keptOnly: boolean;
}

/** The file that `samesay dedupe` writes, for these groups. */
export function resultFile({ table, evidence }: DedupeResult, { groups }: Grouping, choice: FileChoice): File {
  const added = new Map<number, Cell[]>();
  const duplicates = new Set<number>();
  for (const [index, [kept, ...others]] of groups.entries()) {
    added.set(kept.row, [index + 1]);
    for (const { row, probability } of others) {
      added.set(row, [index + 1, table[kept.row].id, probability]);
      duplicates.add(row);
    }
  }
  const rows = table
    .map(({ cells, error }, row) => [...cells, ...(added.get(row) ?? [undefined, undefined, undefined, error])])
    .filter((_, row) => !choice.keptOnly || !duplicates.has(row));
  const stem = `${choice.fileName.replace(/\.[^.]*(\.gz)?$/i, '')}-${choice.keptOnly ? 'kept' : 'grouped'}`;
  return tableFile(stem, choice.format, distinctNames([...evidence.columns, ...ADDED_COLUMNS]), rows);
}
