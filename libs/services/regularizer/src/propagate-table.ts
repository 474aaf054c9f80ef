import type { Method } from '@samesay/propagation';
import {
  LabelSource,
  type LabelEstimate,
  type PartlyLabelledPair,
  type PropagateOptions,
  type PropagateRequest,
  type PropagationProgress,
  type PropagationSummary,
} from '@samesay/proto';
import { createTableWriter, type Cell, type ColumnChoices, type Row, type Table } from '@samesay/tables';
import { batchesOf } from '@samesay/system';
import { PAIRS_A_MESSAGE, READING, type Regularizer } from './regularizer-handlers';
import { checkedPairsOf } from './partly-labelled-table';
import { settingsOf } from './propagation-plan';

const SOURCES = {
  [LabelSource.UNSPECIFIED]: 'errors',
  [LabelSource.GIVEN]: 'given',
  [LabelSource.COPIED]: 'copied',
  [LabelSource.PROPAGATED]: 'propagated',
  [LabelSource.ABSTAINED]: 'abstained',
  [LabelSource.UNRECOGNIZED]: 'errors',
} as const;

interface Tally extends Record<(typeof SOURCES)[keyof typeof SOURCES], number> {
  rows: number;
  /** Among the rows that were filled in. */
  paraphrases: number;
  /** The lines of the rows most worth labelling, the first most. */
  labelNext: number[];
}

export type PropagateSummary = Tally & PropagationSummary & { method: Method };

export interface TablePropagation {
  table: Table;
  columns: ColumnChoices;
  options: PropagateOptions;
  output: { out?: string; format?: string; inputs: string[] };
  signal?: AbortSignal;
  onProgress(progress: PropagationProgress): void;
}

const ESTIMATE_COLUMNS: string[] = ['paraphrase', 'probability', 'source', 'label_next', 'error'];
const COORDINATE_COLUMNS: string[] = ['coordinate_0', 'coordinate_1'];
const PROBABILITY_DIGITS = 6;

function cellsOf({ problem }: Row, estimate: LabelEstimate): Cell[] {
  const { source, paraphrase, probability, labelNext, failure, coordinates } = estimate;
  if (failure) return [undefined, undefined, undefined, undefined, problem ?? failure.message];
  const rounded = probability && Number(probability.toFixed(PROBABILITY_DIGITS));
  return [paraphrase, rounded, SOURCES[source], labelNext, undefined, ...coordinates];
}

function count(tally: Tally, { line }: Row, { source, paraphrase, labelNext }: LabelEstimate): void {
  tally.rows++;
  tally[SOURCES[source]]++;
  if (paraphrase && source !== LabelSource.GIVEN) tally.paraphrases++;
  if (labelNext) tally.labelNext[labelNext - 1] = line;
}

async function* requestsOf(
  options: PropagateOptions,
  pairs: AsyncIterable<PartlyLabelledPair>,
): AsyncIterable<PropagateRequest> {
  yield { options, pairs: [] };
  for await (const batch of batchesOf(pairs, PAIRS_A_MESSAGE, ({ pair }) => (pair ? pair.a.length + pair.b.length : 0)))
    yield { options: undefined, pairs: batch };
}

/** Writes each row of a table with its label, given or filled in. The table is read again for that, and never held. */
export async function propagateTable(regularizer: Regularizer, work: TablePropagation): Promise<PropagateSummary> {
  const { table, options, output, signal, onProgress } = work;
  const { method } = settingsOf(options);
  const pairs = await checkedPairsOf(table, work.columns);
  const columns = [...table.columns, ...ESTIMATE_COLUMNS, ...(options.coordinates ? COORDINATE_COLUMNS : [])];
  const writer = await createTableWriter({
    ...output,
    input: table,
    columns,
    types: { probability: { kind: 'float' } },
  });
  const tally = { rows: 0, given: 0, copied: 0, propagated: 0, abstained: 0, errors: 0, paraphrases: 0, labelNext: [] };
  const { total } = table.progress();
  let rows: AsyncIterator<Row> | undefined;
  try {
    const responses = regularizer.propagate(requestsOf(options, pairs), { signal });
    for await (const { progress, estimates, summary } of responses) {
      if (progress) onProgress(progress.phase === READING ? { ...progress, total } : progress);
      for (const estimate of estimates) {
        const row = (await (rows ??= table.rows[Symbol.asyncIterator]()).next()).value as Row;
        await writer.write([...row.cells, ...cellsOf(row, estimate)]);
        count(tally, row, estimate);
      }
      if (!summary) continue;
      await writer.commit();
      return { ...tally, ...summary, method };
    }
    throw new Error('The regularizer ended without a summary.');
  } finally {
    await rows?.return?.();
    await writer.abort();
  }
}
