import type { Cell } from './cell';
import type { ColumnType } from './column-type';
import { distinctNames } from './columns';
import { openDestination, type Destination } from './destination';
import { inputError, shown } from './input-error';
import { tableLine, type LineFormat } from './lines';
import { formatOfName, type Form, type Table } from './table';

export const OUTPUT_FORMATS = ['csv', 'tsv', 'jsonl', 'json', 'xlsx', 'parquet'] as const;

export type OutputFormat = (typeof OUTPUT_FORMATS)[number];

export interface Output {
  /** Standard output if absent. */
  out?: string;
  /** See `outputFormat`. */
  format?: string;
  /** Paths that must not be written over; "-" for standard input. */
  inputs: readonly string[];
}

interface WriterOptions extends Output {
  /** To add columns to an input, give its columns and then the new ones. A repeated name gains a number. */
  columns: readonly string[];
  /** The table whose form, and whose columns' types, are kept. */
  input?: Pick<Table, 'format' | 'columns' | 'form'>;
  /** Of the new columns, by name. Without one, a column's type follows from its cells. */
  types?: Record<string, ColumnType | undefined>;
}

export interface TableWriter extends Omit<Destination, 'write'> {
  /** The names as written. */
  columns: string[];
  /** One cell for each column. JSON leaves out the key of an undefined one, unless the column is new. */
  write(cells: readonly Cell[]): Promise<void>;
}

export interface Layout extends Form {
  columns: string[];
  types: (ColumnType | undefined)[];
}

/** Writes one format. */
export interface RowEncoder {
  add(cells: readonly Cell[]): Promise<void>;
  end(): Promise<void>;
  close?(): void;
}

/** The option, else what the output's name says, else the format of lines that is nearest to the input's. */
export function outputFormat(choices: { format?: string; out?: string; input?: Pick<Table, 'format'> }): OutputFormat {
  const { format, out, input } = choices;
  const wanted = format ?? formatOfName(out ?? '');
  if (wanted === undefined) {
    if (input?.format === 'json' || input?.format === 'jsonl' || input?.format === 'parquet') return 'jsonl';
    return input?.format === 'tsv' ? 'tsv' : 'csv';
  }
  const known = OUTPUT_FORMATS.find((candidate) => candidate === wanted);
  if (known) return known;
  throw inputError(
    `Results cannot be written as ${shown(wanted)}. Give \`format\` one of ${OUTPUT_FORMATS.join(', ')}.`,
  );
}

export async function createTableWriter(options: WriterOptions): Promise<TableWriter> {
  const { out, input, columns: names } = options;
  const format = outputFormat(options);
  if ((format === 'xlsx' || format === 'parquet') && (out ?? '-') === '-' && process.stdout.isTTY)
    throw inputError(`A terminal cannot show ${format}. Name a file with \`out\`.`);
  const columns = distinctNames(names);
  const isNew = names.map((name, column) => input?.columns[column] !== name);
  const types = names.map((name, column) => (isNew[column] ? options.types?.[name] : input?.form?.types?.[column]));
  const destination = await openDestination(out, options.inputs);
  const encoder = await openEncoder(format, { ...input?.form, columns, types }, destination).catch(
    async (error: unknown) => {
      await destination.abort();
      throw error;
    },
  );
  return {
    columns,
    async write(cells) {
      if (cells.length > columns.length) throw new RangeError(`${cells.length} cells for ${columns.length} columns.`);
      await encoder.add(isNew.map((isAdded, column) => (isAdded ? (cells[column] ?? null) : cells[column])));
    },
    commit: () => encoder.end().then(destination.commit).finally(encoder.close),
    abort: () => destination.abort().finally(encoder.close),
  };
}

async function openEncoder(format: OutputFormat, layout: Layout, { write }: Destination): Promise<RowEncoder> {
  if (format === 'xlsx') return (await import('./xlsx-writer')).xlsxEncoder(layout, write);
  if (format === 'parquet') return (await import('./parquet-writer')).parquetEncoder(layout, write);
  const { columns, delimiter, needsByteOrderMark } = layout;
  const line = (cells: readonly Cell[], as: LineFormat): string => tableLine(columns, cells, as, delimiter);
  if (format === 'json') {
    let rows = 0;
    return {
      add: (cells) => write(`${rows++ === 0 ? '[' : ','}\n${line(cells, 'jsonl').trimEnd()}`),
      end: () => write(rows === 0 ? '[]\n' : '\n]\n'),
    };
  }
  if (format !== 'jsonl') await write(`${needsByteOrderMark ? '\ufeff' : ''}${line(columns, format)}`);
  return { add: (cells) => write(line(cells, format)), end: () => Promise.resolve() };
}
