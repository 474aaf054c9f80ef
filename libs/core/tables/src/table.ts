import { extname } from 'node:path';
import type { Cell } from './cell';
import type { ColumnType } from './column-type';
import type { Limits } from './limits';

export const INPUT_FORMATS = ['csv', 'tsv', 'jsonl', 'json', 'lines', 'xlsx', 'parquet'] as const;

export type InputFormat = (typeof INPUT_FORMATS)[number];

const BY_EXTENSION: Readonly<Record<string, InputFormat>> = {
  '.csv': 'csv',
  '.tsv': 'tsv',
  '.tab': 'tsv',
  '.json': 'json',
  '.jsonl': 'jsonl',
  '.ndjson': 'jsonl',
  '.xlsx': 'xlsx',
  '.parquet': 'parquet',
};

export function formatOfName(path: string): InputFormat | undefined {
  return BY_EXTENSION[extname(path.toLowerCase().replace(/\.gz$/, ''))];
}

export interface Row {
  /** Where the row starts, from 1. In a JSON document or a Parquet file, its number among the rows. */
  line: number;
  /** One for each of the table's columns. */
  cells: Cell[];
  /** Why the cells cannot be trusted to be in their columns. */
  problem?: string;
  /** In a table of several files, the one that `line` is in. */
  file?: string;
}

/** What a result keeps of the way that its input was saved. */
export interface Form {
  /** A CSV file's. */
  delimiter?: string;
  /** The file had one, or was in another encoding. Without one, Excel would not read the result as UTF-8. */
  needsByteOrderMark?: boolean;
  /** By column, where the file tells more than the cells do. */
  types?: (ColumnType | undefined)[];
  /** A Parquet file's. */
  metadata?: Record<string, string>;
}

/** One of several files that come one after another in an upload. */
export interface FilePart {
  name: string;
  bytes: number;
}

export interface Table {
  /** For messages: the path, or "standard input". */
  name: string;
  format: InputFormat;
  /** Distinct names, one for every cell of the widest row. */
  columns: string[];
  /** The names as the file gives them, repeats included. Columns that only malformed rows reach have none. */
  headings: string[];
  /** In a sheet, whose empty columns are left out, each column's number there: A is 1. */
  numbers?: number[];
  form?: Form;
  /** If it is made of several. */
  files?: string[];
  /** The guesses made in reading that the user should hear of, each with the option that overrides it. */
  notes: string[];
  /** Each loop reads the file from its start. */
  rows: AsyncIterable<Row>;
  /** In rows. */
  progress(): { done: number; total: number };
}

/** Columns that the user chose, each by its name, its number from 1, or a path into it. */
export interface ColumnChoices {
  a?: string;
  b?: string;
  label?: string;
}

/** The chosen columns help to find the header. */
export interface TableOptions extends ColumnChoices {
  /** What the user calls the file, where `path` is a copy. It hints at the format, and appears in messages. */
  name?: string;
  inputFormat?: InputFormat;
  delimiter?: string;
  encoding?: string;
  /** A workbook's sheet, by name or number, or the key of the list in a JSON document. */
  sheet?: string;
  /** False if the file has no header. True changes nothing, since it is what a command line gives by default. */
  header?: boolean;
  /** The line of the header, from 1. */
  headerRow?: number;
  /** With `upload`: the file is these, one after another. */
  parts?: FilePart[];
  /**
   * For a service, which no file may block or kill: the file is read in a child process, whatever its format. Its rows
   * are kept in `folder`, which the caller removes.
   */
  upload?: { folder: string; signal?: AbortSignal };
}

/** Starts a pass over a file's rows. They come in batches, since an await for each row at each layer is slow. */
export type Batches = () => AsyncIterable<Row[]> | Iterable<Row[]>;

/** What the reader of a format gives. */
export interface Contents extends Pick<Table, 'columns' | 'headings' | 'numbers' | 'form'> {
  total: number;
  batches: Batches;
}

export type TableContents = Contents & Pick<Table, 'format' | 'notes'>;

/** What every step of reading one file shares. */
export interface ReadContext {
  name: string;
  options: TableOptions;
  notes: string[];
  limits: Limits;
}
