import { Readable } from 'node:stream';
import type { Comparer } from '@samesay/compare';
import { batchesOf, setting, SamesayError } from '@samesay/system';
import type { RoundTripResponse } from '@samesay/proto';
import { createTableWriter, DERIVATION_COLUMNS, outputFormat, type ColumnChoices, type Table } from '@samesay/tables';
import { emptyUsage, type Usage } from '@samesay/translation';
import type { AugmentPlan, PivotChain } from './augment-plan';
import { copyKey, pairCopyKey, paraphrasedPairs, translatedPair, type Derived, type DropReason } from './derive-pairs';
import { PairTable, type PairRow } from './pair-table';
import type { Translator } from './translator-handlers';

interface AugmentTask {
  data: Table;
  columns: ColumnChoices;
  /** A corpus whose rows come first, and whose columns the new rows take. */
  into?: Table;
  plan: AugmentPlan;
  output: { out?: string; format?: string; inputs: string[] };
  translator: Translator;
  comparer: Comparer;
  signal?: AbortSignal;
  onProgress(progress: { phase: string; done: number; total: number }): void;
}

export interface AugmentSummary {
  /** Of the input, that were to be translated. */
  rows: number;
  newRows: number;
  dropped: Record<DropReason, number>;
  errors: number;
  /** Equation 1 over every text that made a round trip, kept or not. Null without one. */
  quality: { texts: number; mean: number | null; deviation: number | null };
  usage: Usage;
  flags: Record<string, number>;
  notes: string[];
}

const ERRORS_SHOWN = 5;

const rounded = (value: number): number => Number(value.toFixed(4));

class Tally {
  readonly counts: Omit<AugmentSummary, 'quality'> = {
    rows: 0,
    newRows: 0,
    dropped: { copies: 0, meaningChanged: 0, lowQuality: 0 },
    errors: 0,
    usage: emptyUsage(),
    flags: {},
    notes: [],
  };
  private readonly qualities: number[] = [];

  addTrips({ trips, usage = emptyUsage() }: RoundTripResponse): void {
    for (const { quality, failure } of trips) if (!failure) this.qualities.push(quality);
    for (const name of Object.keys(usage) as (keyof Usage)[]) this.counts.usage[name] += usage[name];
  }

  addError(file: string, line: number, message: string): void {
    if (this.counts.errors++ < ERRORS_SHOWN) this.counts.notes.push(`Left out line ${line} of ${file}: ${message}`);
  }

  summary(): AugmentSummary {
    const texts = this.qualities.length;
    const meanOf = (term: (quality: number) => number): number =>
      this.qualities.reduce((sum, quality) => sum + term(quality), 0) / texts;
    const mean = meanOf((quality) => quality);
    const deviation = Math.sqrt(meanOf((quality) => (quality - mean) ** 2));
    const figures =
      texts > 0 ? { mean: rounded(mean), deviation: rounded(deviation) } : { mean: null, deviation: null };
    return { ...this.counts, quality: { texts, ...figures } };
  }
}

const ROWS_AT_ONCE = 128;

function roundTrip(texts: string[], { pivots }: PivotChain, work: AugmentTask): Promise<RoundTripResponse> {
  const { backend, language } = work.plan;
  return work.translator.roundTrip({ texts, backend, language, pivots }, { signal: work.signal });
}

async function derive(rows: PairRow[], chain: PivotChain, work: AugmentTask, tally: Tally): Promise<Derived[]> {
  const { plan, comparer, signal } = work;
  const { keptPivot } = chain;
  const texts = rows.flatMap(({ a, b }) => [a, b]);
  const response = await roundTrip(texts, chain, work);
  tally.addTrips(response);
  const pairs = rows.map((_, row) => [2 * row, 2 * row + 1].map((at) => ({ ...response.trips[at], text: texts[at] })));
  if (keptPivot !== undefined) return pairs.map((pair) => translatedPair(pair, keptPivot, plan));
  return paraphrasedPairs(pairs, plan, comparer, tally.counts.flags, signal);
}

function corpusOf(into: Table, columns: ColumnChoices): PairTable {
  try {
    return new PairTable(into, {}, 'written');
  } catch {
    // Its columns have no usual names, so they must be named as the input's are.
    return new PairTable(into, columns, 'written');
  }
}

/** Reads all rows before any is paid for. Gives the pairs that exist already, and how many rows are to be translated. */
async function survey(
  source: PairTable,
  corpus: PairTable | undefined,
  isWanted: (row: PairRow) => boolean,
  tally: Tally,
): Promise<{ known: Set<string>; total: number }> {
  const known = new Set<string>();
  let total = 0;
  for (const table of corpus ? [source, corpus] : [source]) {
    for await (const row of table.rows()) {
      if (row.problem) tally.addError(table.table.name, row.line, row.problem);
      else known.add(pairCopyKey(row));
      if (table === source && isWanted(row)) total++;
    }
  }
  return { known, total };
}

/** Writes new rows made from the table's, each with the row that it came from and the quality of its round trips. */
export async function augmentTable(work: AugmentTask): Promise<AugmentSummary> {
  const { data, into, columns, plan, output } = work;
  const source = new PairTable(data, columns, plan.positivesOnly || into ? 'read' : 'ignored');
  const corpus = into && corpusOf(into, columns);
  const isWanted = ({ problem, label }: PairRow): boolean => !problem && (!plan.positivesOnly || label === 1);
  const tally = new Tally();
  const { counts } = tally;
  counts.notes.push(...data.notes, ...(into?.notes ?? []));
  const { known, total } = await survey(source, corpus, isWanted, tally);
  if (total === 0) {
    const wanted = plan.positivesOnly ? 'row labelled as a paraphrase' : 'well-formed row';
    throw new SamesayError(
      'invalid-input',
      [`${data.name} has no ${wanted}. Check the file and its columns.`, ...counts.notes].join('\n'),
    );
  }

  const layout = corpus ?? source;
  const format = outputFormat({ ...output, input: layout.table });
  // With no texts, this obtains what each chain needs: one that cannot be had fails before a row is written or paid for.
  for (const chain of plan.chains) await roundTrip([], chain, work);
  const writer = await createTableWriter({
    ...output,
    format,
    input: layout.table,
    columns: [...layout.columns, ...DERIVATION_COLUMNS],
  });
  const keep = async (row: PairRow, derived: Derived): Promise<unknown> => {
    if ('error' in derived) return tally.addError(data.name, row.line, derived.error);
    if ('dropped' in derived) return counts.dropped[derived.dropped]++;
    // Two texts that have become one teach nothing, and if they were no paraphrases their label is now wrong.
    const key = pairCopyKey(derived);
    if (known.has(key) || copyKey(derived.a) === copyKey(derived.b)) return counts.dropped.copies++;
    known.add(key);
    const cells = layout.cellsOf({ ...derived, label: row.label }, corpus ? [] : row.cells);
    await writer.write([...cells, row.number, rounded(derived.quality), row.a, row.b]);
    return counts.newRows++;
  };
  try {
    for await (const { cells, problem } of corpus?.rows() ?? []) if (!problem) await writer.write(cells);
    for await (const row of plan.withSource ? source.rows() : [])
      if (!row.problem) await writer.write(corpus?.cellsOf(row) ?? row.cells);
    work.onProgress({ phase: 'Translating', done: 0, total });
    const size = Math.min(ROWS_AT_ONCE, setting('SAMESAY_MAX_BATCH_PAIRS'));
    for await (const rows of batchesOf<PairRow>(Readable.from(source.rows()).filter(isWanted), size)) {
      const byChain: Derived[][] = [];
      for (const chain of plan.chains) byChain.push(await derive(rows, chain, work, tally));
      for (const [at, row] of rows.entries()) for (const derived of byChain) await keep(row, derived[at]);
      work.onProgress({ phase: 'Translating', done: (counts.rows += rows.length), total });
    }
    await writer.commit();
    return tally.summary();
  } finally {
    await writer.abort();
  }
}
