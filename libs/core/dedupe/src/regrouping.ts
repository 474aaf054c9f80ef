// A finished job's evidence, grouped again at any threshold and under today's decisions. The web page shows these
// groups and the gateway writes them, so both come here.
import { SamesayError } from '@samesay/system';
import { cellText, distinctNames, type Cell } from '@samesay/tables';
import { regroup, RowFinder, type DecidableRow, type RowDecision } from './decisions';
import type { RowEvidence } from './dedupe';
import type { DedupeReport } from './dedupe-file';
import { groupBy } from './group-by';
import type { Bound } from './groups';

export interface EvidenceRow extends DecidableRow {
  /** The input's. */
  cells: Cell[];
  /** Its own text in each compared column. */
  fields: string[];
}

export interface DedupeResult {
  rows: EvidenceRow[];
  /** Two rows by their places, the surest first. */
  links: Bound[];
  finder: RowFinder;
}

export interface Member {
  row: number;
  /** The highest threshold at which it shares a group with the kept row. */
  probability: number;
}

const ADDED_COLUMNS: string[] = ['group', 'duplicate_of', 'probability', 'error', 'evidence'];

/** JSON.parse would round a long id. */
function withEveryDigit(_key: string, value: unknown, { source = '' }: { source?: string } = {}): unknown {
  return typeof value === 'number' && !Number.isSafeInteger(value) && /^-?\d+$/.test(source) ? BigInt(source) : value;
}

/**
 * `lines` are the JSON Lines of a job that was asked for evidence.
 * `asked` are the job's columns, for one that is too old to have reported which it compared.
 */
export async function readResult(
  report: DedupeReport,
  asked: string[],
  lines: AsyncIterable<string>,
): Promise<DedupeResult> {
  const { columns = [], compared = asked } = report.evidence ?? {};
  const [errorKey, evidenceKey] = distinctNames([...columns, ...ADDED_COLUMNS]).slice(-2);
  const [rows, links] = [[] as EvidenceRow[], [] as Bound[]];
  for await (const line of lines) {
    const record = new Map<string, Cell>(
      Object.entries(JSON.parse(line, /\d{16}/.test(line) ? withEveryDigit : undefined)),
    );
    const { id, text, ...own } = record.get(evidenceKey) as RowEvidence;
    const fields = own.fields ?? compared.map((column) => cellText(record.get(column)));
    const [error, cells] = [cellText(record.get(errorKey)) || undefined, columns.map((column) => record.get(column))];
    const a = rows.push({ id, written: text, error, cells, fields: fields.length > 0 ? fields : [text] }) - 1;
    for (const { row, probability } of own.links) links.push({ a, b: row, level: probability });
  }
  if (rows.length !== report.rows)
    throw new SamesayError('unavailable', 'The result was cut short on its way here. Open it again.');

  const names = compared.length > 0 ? compared : ['text'];
  const byName = new Map<string, Cell[]>([
    ...columns.map((name, column) => [name, rows.map(({ cells }) => cells[column])] as const),
    ...names.map((name, field) => [name, rows.map(({ fields }) => fields[field])] as const),
  ]);
  const finder = new RowFinder(rows, names, (name) => byName.get(name));
  return { rows, links: links.sort((x, y) => y.level - x.level), finder };
}

/** Those of two rows or more, from the largest. Each starts with the row that it keeps. */
export function groupsAt({ rows, links }: DedupeResult, threshold: number, decided: RowDecision[]): Member[][] {
  const merges = links.filter(({ level }) => level >= threshold);
  const { groups, prefer } = regroup(rows, merges, decided);
  return [...groupBy([...rows.keys()], (row) => groups.rootOf(row)).values()]
    .filter(({ length }) => length > 1)
    .sort((x, y) => y.length - x.length)
    .map((members) => members.sort(prefer).map((row) => ({ row, probability: groups.levelBetween(row, members[0]) })));
}
