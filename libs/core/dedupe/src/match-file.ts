// `match` on a file: the columns that it adds.
import type { Cell } from '@samesay/tables';
import { decideMatches, type ReadTable } from './decided-results';
import { DEFAULT_TOP_K, match, type Matched, type MatchWork } from './match';
import type { MatchingRun } from './plan';
import { writeResults, type AddedCells, type ResultOutput } from './result-files';
import { rounded, type Preparation, type TextRow } from './rows';
import { readTextRows, type TextTable } from './text-table';

/** Looks in a file or a collection. It may give a row an error instead of matches. */
export type MatchFinder<Work> = (rows: TextRow[], topK: number, data: TextTable) => Promise<Matched<Work>>;

type MatchCounts = Record<'rows' | 'matched' | 'errors', number>;

export type MatchSummary = MatchCounts & Partial<MatchWork> & { decisions?: number };

const MATCH_COLUMNS: string[] = ['matches', 'probability', 'error'];

/** Writes each row of a table with its matches, or with its error. */
export async function matchTable<Work>(
  data: TextTable,
  find: MatchFinder<Work>,
  { topK, unmatchedOnly }: { topK: number; unmatchedOnly: boolean },
  output: ResultOutput,
  run: Preparation,
): Promise<MatchCounts & Work> {
  const rows = await readTextRows(data, run);
  // A training set that is cleared of leaks must not gain the test set's texts.
  const result = unmatchedOnly ? MATCH_COLUMNS : [...MATCH_COLUMNS, 'nearest'];
  const columns = { result, removed: MATCH_COLUMNS, types: { probability: { kind: 'float' } } as const };
  const { matches, work } = await writeResults(data.table, output, columns, async () => {
    const found = await find(rows, topK || DEFAULT_TOP_K, data);
    const isMatched = (row: number): boolean => Boolean(found.matches.get(row)?.length);
    const cellsOf = (row: number): Cell[] => {
      const its = found.matches.get(row)?.map((one) => ({ ...one, probability: rounded(one.probability) }));
      return [its, its?.[0]?.probability, rows[row].error];
    };
    const nearestOf = (row: number): Cell => {
      const miss = isMatched(row) ? undefined : found.nearest?.get(row);
      return miss && { ...miss, probability: miss.probability === undefined ? null : rounded(miss.probability) };
    };
    const cells: AddedCells = {
      result(row) {
        if (!unmatchedOnly) return [...cellsOf(row), nearestOf(row)];
        return isMatched(row) ? undefined : cellsOf(row);
      },
      removed: (row) => (isMatched(row) ? cellsOf(row) : undefined),
    };
    return { ...found, cells };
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
