import type { Call } from '@samesay/system';
import {
  createTableWriter,
  pairText,
  pairFields,
  type Cell,
  type ColumnChoices,
  type Row,
  type Table,
} from '@samesay/tables';
import type { Pair } from '@samesay/text';
import { compareEach, type Comparer } from './comparer';
import { flagName, stageName, type CompareOptions, type Outcome } from './verdict';

export const VERDICT_COLUMNS: string[] = ['paraphrase', 'probability', 'stage', 'flags', 'error'];

const PROBABILITY_DIGITS = 6;

/** The cells of `VERDICT_COLUMNS`. */
export function verdictCells({ verdict, failure }: Outcome): Cell[] {
  if (!verdict) return [undefined, undefined, undefined, undefined, failure?.message];
  const { paraphrase, probability, stage, flags } = verdict;
  return [
    paraphrase,
    Number(probability.toFixed(PROBABILITY_DIGITS)),
    stageName(stage),
    flags.map(flagName).join(' ') || undefined,
    undefined,
  ];
}

export interface ScoreSummary {
  rows: number;
  paraphrases: number;
  errors: number;
  stages: Record<string, number>;
  models: Record<string, number>;
  flags: Record<string, number>;
}

export function emptySummary(): ScoreSummary {
  return { rows: 0, paraphrases: 0, errors: 0, stages: {}, models: {}, flags: {} };
}

export function addToSummary(summary: ScoreSummary, { verdict }: Outcome): void {
  const count = (counts: Record<string, number>, name: string): void => void (counts[name] = (counts[name] ?? 0) + 1);
  summary.rows++;
  if (!verdict) return void summary.errors++;
  if (verdict.paraphrase) summary.paraphrases++;
  count(summary.stages, stageName(verdict.stage));
  count(summary.models, verdict.model);
  for (const flag of verdict.flags) count(summary.flags, flagName(flag));
}

export interface TableScoring {
  table: Table;
  columns: ColumnChoices;
  options: CompareOptions;
  output: { out?: string; format?: string; inputs: string[] };
  onRow(done: number, total: number): void;
}

/** Writes each row of a table with its verdict, or with its error. */
export async function scoreTable(
  comparer: Comparer,
  { table, columns, options, output, onRow }: TableScoring,
  call?: Call,
): Promise<ScoreSummary> {
  const { a, b } = await pairFields(table, columns);
  // A malformed row keeps its place in the stream as an empty pair, which costs nothing.
  async function* pairs(): AsyncIterable<Pair> {
    for await (const { cells, problem } of table.rows)
      yield problem ? { a: '', b: '' } : { a: pairText(cells, a), b: pairText(cells, b) };
  }
  const writer = await createTableWriter({
    ...output,
    input: table,
    columns: [...table.columns, ...VERDICT_COLUMNS],
    types: { paraphrase: { kind: 'boolean' }, probability: { kind: 'float' } },
  });
  const summary = emptySummary();
  // Read a second time, since a thousand rows may be in flight, and their other columns may be huge.
  const rows = table.rows[Symbol.asyncIterator]();
  try {
    for await (const [, outcome] of compareEach(comparer, pairs(), (pair) => pair, options, call)) {
      const row = (await rows.next()).value as Row;
      if (row.problem && outcome.failure) outcome.failure.message = row.problem;
      await writer.write([...row.cells, ...verdictCells(outcome)]);
      addToSummary(summary, outcome);
      onRow(summary.rows, table.progress().total);
    }
    await writer.commit();
    return summary;
  } finally {
    await rows.return?.();
    await writer.abort();
  }
}
