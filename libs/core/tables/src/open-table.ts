// From a path to rows: tells the format, and hands the file to its reader.
import { messageOf, SamesayError } from '@samesay/system';
import { cellText } from './cell';
import { mapRows, readGrid, readPlainLines } from './grid';
import { inputError, noRows, shown, unreadable } from './input-error';
import { readJson, readJsonLines } from './json';
import { Limits } from './limits';
import { readInProcess } from './reader-process';
import { inputFiles, joinTables, nameOfInput, unpackParts } from './several-files';
import { byteCount, copyOf, firstBytes, isGzip, openSource, storeFile, type StoredFile } from './source';
import {
  formatOfName,
  INPUT_FORMATS,
  type Batches,
  type Contents,
  type InputFormat,
  type ReadContext,
  type Row,
  type TableContents,
  type Table,
  type TableOptions,
} from './table';
import { LINE_END, openText, type Text } from './text';

/**
 * Opens files and folders of them as one table, or standard input for "-". The whole of it is surveyed first, in flat
 * memory, so that its encoding, columns and number of rows are certain before any work is spent on a row.
 */
export async function openTable(
  paths: string | readonly string[],
  { parts, ...options }: TableOptions = {},
): Promise<Table> {
  const given = [paths].flat();
  const files =
    parts?.length && options.upload
      ? await unpackParts(given[0], parts, options.upload.folder)
      : inputFiles(given).map((path) => ({ path, name: options.name }));
  if (files.length === 1) return openFile(files[0].path, { ...options, name: files[0].name });
  const tables: Table[] = [];
  for (const { path, name = path } of files) {
    try {
      tables.push(await openFile(path, { ...options, name }));
    } catch (error) {
      // A job that writes shards often leaves some empty.
      if (messageOf(error) !== noRows(name).message) throw error;
    }
  }
  const name = options.name ?? nameOfInput(given);
  if (tables.length === 0) throw noRows(name);
  return joinTables(name, tables);
}

async function openFile(path: string, options: TableOptions): Promise<Table> {
  if (options.inputFormat !== undefined && !INPUT_FORMATS.includes(options.inputFormat)) {
    throw inputError(`\`inputFormat\` takes one of ${INPUT_FORMATS.join(', ')}, not ${shown(options.inputFormat)}.`);
  }
  const name = options.name ?? (path === '-' ? 'standard input' : path);
  const file = await storeFile(path, name);
  const context = readContext(file, name, options);
  const format = binaryFormat(await firstBytes(await openSource(file, context), 4), name) ?? options.inputFormat;
  const isIsolated = format === 'xlsx' || format === 'parquet' || options.upload !== undefined;
  const { total, batches, ...survey } = await (isIsolated ? readInProcess : readTable)(file, context);
  if (survey.headings.length === 0 && total === 0) throw noRows(name);
  let done = 0;
  async function* rows(): AsyncGenerator<Row> {
    done = 0;
    for await (const batch of batches()) {
      for (const row of batch) {
        done++;
        yield row;
      }
    }
  }
  return { name, ...survey, rows: { [Symbol.asyncIterator]: rows }, progress: () => ({ done, total }) };
}

export function readContext(file: StoredFile, name: string, options: TableOptions): ReadContext {
  return { name, options, notes: [], limits: new Limits(name, byteCount(file)) };
}

/** Reads any format in this process. */
export async function readTable(file: StoredFile, context: ReadContext): Promise<TableContents> {
  const { name, options, notes } = context;
  const source = await openSource(file, context);
  const format = binaryFormat(await firstBytes(source, 4), name) ?? options.inputFormat;
  if (format === 'xlsx' || format === 'parquet') {
    const unpacked = (await isGzip(file)) ? await copyOf(source()) : file;
    return { format, notes, ...(await readBinary(format, unpacked, context)) };
  }
  const text = await openText(source, context);
  if (text.head.trim() === '') throw noRows(name);
  const [textFormat, contents] = await readText(text, context);
  return { format: textFormat, notes, ...contents, batches: reportMisread(contents.batches, text) };
}

async function readBinary(format: 'xlsx' | 'parquet', file: StoredFile, context: ReadContext): Promise<Contents> {
  const refuse = (error: unknown): never => {
    if (error instanceof SamesayError || (error instanceof Error && 'syscall' in error)) throw error;
    // A decoder that trips over bad bytes throws a TypeError or the like, whose message would tell a user nothing.
    const isExplained = error instanceof Error && error.name === 'Error' && !('code' in error);
    throw unreadable(context.name, format, isExplained ? messageOf(error) : 'it is damaged', error);
  };
  const read = format === 'xlsx' ? (await import('./xlsx')).readXlsx : (await import('./parquet')).readParquet;
  const contents = await read(file, context).catch(refuse);
  async function* batches(): AsyncGenerator<Row[]> {
    try {
      for await (const rows of contents.batches()) yield rows.map((row) => context.limits.fit(row));
    } catch (error) {
      refuse(error);
    }
  }
  return { ...contents, batches };
}

async function readText(text: Text, context: ReadContext): Promise<[InputFormat, Contents]> {
  const { inputFormat, delimiter } = context.options;
  const named = formatOfName(context.name);
  const expected = inputFormat ?? (delimiter === undefined ? jsonFormat(text.head, named) : undefined) ?? named;
  if (expected === 'json') return [expected, await readJson(text, context)];
  if (expected === 'jsonl') return [expected, await readJsonLines(text, context)];
  const { findDialect } = await import('./dialect');
  const { delimitedRows } = await import('./delimited');
  const dialect = expected === 'lines' ? undefined : await findDialect(text, expected, context);
  if (dialect === undefined) return ['lines', await readPlainLines(text, context)];
  const contents = await readGrid(() => delimitedRows(text, dialect), context, true);
  const isTabbed = dialect.delimiter === '\t';
  const form = { delimiter: isTabbed ? undefined : dialect.delimiter, needsByteOrderMark: !text.isPlainUtf8 };
  return [isTabbed ? 'tsv' : 'csv', { ...contents, form }];
}

function reportMisread(batches: Batches, { isMisread }: Text): Batches {
  if (!isMisread) return batches;
  const problem = 'The row has bytes of another encoding. Save the file as UTF-8, or name its encoding.';
  return mapRows(batches, (row) => (row.cells.some((cell) => isMisread(cellText(cell))) ? { ...row, problem } : row));
}

/** Told from the first four bytes, since a name often lies about these. */
function binaryFormat(magic: Buffer, name: string): 'xlsx' | 'parquet' | undefined {
  const signature = magic.toString('latin1');
  if (signature === '\xd0\xcf\x11\xe0') {
    throw inputError(`${name} is an old or password-protected Excel workbook. Save it as plain xlsx or CSV.`);
  }
  if (signature === '%PDF') throw inputError(`${name} is a PDF, not a table. Export its rows as CSV.`);
  if (signature === 'PK\x03\x04') return 'xlsx';
  return signature === 'PAR1' ? 'parquet' : undefined;
}

/** Which of the two JSON forms a text has, if any. Each is often saved under the other's name. */
function jsonFormat(head: string, named: InputFormat | undefined): 'json' | 'jsonl' | undefined {
  const start = head.trim();
  if (named !== 'json' && named !== 'jsonl' && !/^(\{\s*"|\[\s*[[{"])/.test(start)) return undefined;
  if (/^(\[\s*[[{\]]|[[{][ \t]*[\r\n])/.test(start)) return 'json';
  const [first, ...others] = start.split(LINE_END);
  if (named !== 'jsonl' && /\[\s*$/.test(first)) return 'json';
  if (named === 'jsonl') return named;
  return others.length > 0 && (/[}\]]\s*$/.test(first) || others[0].startsWith('{')) ? 'jsonl' : 'json';
}
