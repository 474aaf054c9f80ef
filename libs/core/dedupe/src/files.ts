// `dedupe` and `match` on files: which columns are read, and which are written.
import { SamesayError } from '@samesay/system';
import {
  cellText,
  checkRoom,
  chosenColumn,
  createTableWriter,
  idColumn,
  openTable,
  outputFormat,
  textColumns,
  type Cell,
  type Table,
  type TableOptions,
} from '@samesay/tables';
import { decideMatches, decisionsOn, type ReadTable } from './decided-results';
import { dedupe } from './dedupe';
import { readPreference } from './keep-rule';
import { DEFAULT_TOP_K, match, type MatchWork, type Matched } from './match';
import type { MatchingRun } from './plan';
import { previewDedupe } from './preview-dedupe';
import { fillTexts, rounded, type Preparation, type TextRow } from './rows';
import type { DedupeSummary } from './summary';

/** A table, with the columns that matching reads, from 0. */
export interface TextTable {
  table: Table;
  columns: number[];
  within?: number;
  id?: number;
}

export interface Output {
  out?: string;
  format?: string;
  inputs: string[];
}

export interface DedupeReport extends DedupeSummary {
  /** With evidence: the input's columns, in order, and the lowest threshold that the links serve. */
  evidence?: { columns: string[]; lowestThreshold: number };
}

/** Looks in a file or a collection. It may give a row an error instead of matches. */
export type MatchFinder<Work> = (rows: TextRow[], topK: number, data: TextTable) => Promise<Matched<Work>>;

type MatchCounts = Record<'rows' | 'matched' | 'errors', number>;

export type MatchSummary = MatchCounts & Partial<MatchWork> & { decisions?: number };

export const AGAINST_OPTIONS = { column: '`againstColumn`', id: '`againstId`' };

const DEDUPE_COLUMNS: string[] = ['group', 'duplicate_of', 'probability', 'error'];
const MATCH_COLUMNS: string[] = ['matches', 'probability', 'error'];

/** Writes each row of a table with its group, or with its error. With a sample, it writes nothing and gives a preview. */
export async function dedupeTable(
  data: TextTable,
  { keep, keptOnly, sample, withEvidence }: { keep: string; keptOnly: boolean; sample: number; withEvidence?: boolean },
  output: Output,
  run: MatchingRun,
): Promise<DedupeReport> {
  const rows = await readTextRows(data, run);
  const prefer = await readPreference(keep, data.table, rows);
  if (sample > 0) return previewDedupe(rows, sample, prefer, run);

  const columns = withEvidence ? [...DEDUPE_COLUMNS, 'evidence'] : DEDUPE_COLUMNS;
  const { summary } = await writeWithColumns(data.table, output, columns, async () => {
    const decided = await decisionsOn({ ...data, rows }, run.decisions);
    const { memberships, summary, evidence } = await dedupe(rows, run, { prefer, withEvidence, decided });
    const cellsOf = (row: number): Cell[] | undefined => {
      const member = memberships.get(row);
      if (!member || member.kept === row) return [member?.group, undefined, undefined, rows[row].error];
      return keptOnly ? undefined : [member.group, rows[member.kept].id, rounded(member.probability), undefined];
    };
    if (!evidence) return { summary, cellsOf };
    return {
      summary: { ...summary, evidence: { columns: data.table.columns, lowestThreshold: evidence.lowestThreshold } },
      cellsOf: (row: number) => cellsOf(row)?.concat([evidence.rows[row]]),
    };
  });
  return summary;
}

/** Writes each row of a table with its matches, or with its error. */
export async function matchTable<Work>(
  data: TextTable,
  find: MatchFinder<Work>,
  { topK, unmatchedOnly }: { topK: number; unmatchedOnly: boolean },
  output: Output,
  run: Preparation,
): Promise<MatchCounts & Work> {
  const rows = await readTextRows(data, run);
  const { matches, work } = await writeWithColumns(data.table, output, MATCH_COLUMNS, async () => {
    const found = await find(rows, topK || DEFAULT_TOP_K, data);
    const cellsOf = (row: number): Cell[] | undefined => {
      const its = found.matches.get(row)?.map((one) => ({ ...one, probability: rounded(one.probability) }));
      return unmatchedOnly && its?.length ? undefined : [its, its?.[0]?.probability, rows[row].error];
    };
    return { ...found, cellsOf };
  });
  const matched = [...matches.values()].filter(({ length }) => length > 0).length;
  return { rows: rows.length, matched, errors: rows.filter(({ error }) => error).length, ...work };
}

export function findInTable(against: TextTable, run: MatchingRun): MatchFinder<MatchWork> {
  return async (rows, topK, data) => {
    const others = await readTextRows(against, run);
    const tables: [ReadTable, ReadTable] = [
      { ...data, rows },
      { ...against, rows: others },
    ];
    return decideMatches(tables, topK, (wanted) => match(rows, others, wanted, run), run.decisions);
  };
}

/** `names` are those of the options that chose the columns, for messages. */
export async function openTextTable(
  path: string,
  options: TableOptions,
  { columns, within, id }: { columns: string[]; within: string; id: string },
  names: { column: string; id: string } = { column: '`column`', id: '`id`' },
): Promise<TextTable> {
  const [a, b, label] = [...columns, within, id].filter(Boolean);
  const table = await openTable(path, { ...options, a, b, label });
  const found = textColumns(table, columns, names.column);
  if (columns.length === 0 && found.length > 1) {
    const titles = found.map((column) => JSON.stringify(table.columns[column])).join(' and ');
    table.notes.push(`Comparing the columns ${titles} of ${table.name}. To choose others, pass \`${names.column}\`.`);
  }
  return {
    table,
    columns: found,
    within: within ? chosenColumn(table, within, '`within`') : undefined,
    id: idColumn(table, id, names.id),
  };
}

/** One for each row of the table. A row whose text cannot be compared has an error. */
async function readTextRows({ table, columns, within, id }: TextTable, run: Preparation): Promise<TextRow[]> {
  await checkRoom(table, [...columns, within, id]);
  const rows: TextRow[] = [];
  const parts = columns.map((): string[] => []);
  for await (const { cells, problem } of table.rows) {
    columns.forEach((column, part) => parts[part].push(cellText(cells[column])));
    const scope = within === undefined ? '' : cellText(cells[within]).trim();
    const name = id === undefined ? '' : cells[id];
    // A blank in `duplicate_of` would read as "kept".
    const fallback = id === undefined ? rows.length + 1 : `row ${rows.length + 1}`;
    rows.push({ written: '', text: '', scope, id: cellText(name).trim() === '' ? fallback : name, error: problem });
  }
  if (rows.length === 0) throw new SamesayError('invalid-input', `There are no rows in ${table.name}, only a header.`);
  await fillTexts(rows, parts, run);
  return rows;
}

/**
 * Writes the table's rows with further columns. `work` starts once the output is known to be writable, and gives the
 * new cells of each row by its place, or none to leave the row out.
 */
async function writeWithColumns<Result extends { cellsOf(row: number): Cell[] | undefined }>(
  table: Table,
  output: Output,
  columns: string[],
  work: () => Promise<Result>,
): Promise<Result> {
  const format = outputFormat({ ...output, input: table });
  const writer = await createTableWriter({ ...output, format, columns: [...table.columns, ...columns] });
  try {
    const result = await work();
    let row = 0;
    for await (const { cells } of table.rows) {
      const added = result.cellsOf(row++);
      if (added) await writer.write([...cells, ...added]);
    }
    await writer.commit();
    return result;
  } finally {
    await writer.abort();
  }
}
