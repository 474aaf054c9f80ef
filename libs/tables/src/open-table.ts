import { buffer } from 'node:stream/consumers';
import { cellText } from './cell';
import { delimitedRows } from './delimited';
import { findDialect } from './dialect';
import { binaryFormat, formatOfName, jsonFormat } from './format';
import { mapRows, readGrid } from './grid';
import { inputError, shown } from './input-error';
import { readJson, readJsonLines } from './json';
import { readParquet } from './parquet';
import { readPlainLines } from './plain-lines';
import { firstBytes, openSource, type Source } from './source';
import {
  INPUT_FORMATS,
  type Contents,
  type InputFormat,
  type Opening,
  type Row,
  type Table,
  type TableOptions,
} from './table';
import { openText, type Text } from './text';
import { readXlsx } from './xlsx';

/**
 * Opens a file, or standard input for "-". The whole of it is surveyed first, in flat memory for the text formats,
 * so that its encoding, columns and number of rows are certain before any work is spent on a row.
 */
export async function openTable(path: string, options: TableOptions = {}): Promise<Table> {
  if (options.inputFormat !== undefined && !INPUT_FORMATS.includes(options.inputFormat)) {
    throw inputError(`--input-format takes one of ${INPUT_FORMATS.join(', ')}, not ${shown(options.inputFormat)}.`);
  }
  const name = options.name ?? (path === '-' ? 'standard input' : path);
  const opening: Opening = { name, options, notes: [] };
  const [format, { columns, headings, total, batches }] = await read(await openSource(path, name), opening);
  if (headings.length === 0 && total === 0) throw inputError(`There are no rows in ${name}.`);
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
  return {
    name,
    format,
    columns,
    headings,
    notes: opening.notes,
    rows: { [Symbol.asyncIterator]: rows },
    progress: () => ({ done, total }),
  };
}

async function read(source: Source, opening: Opening): Promise<[InputFormat, Contents]> {
  const format = binaryFormat(await firstBytes(source, 4), opening.name) ?? opening.options.inputFormat;
  if (format === 'xlsx') return [format, await readXlsx(await buffer(source()), opening)];
  if (format === 'parquet') return [format, await readParquet(await buffer(source()), opening)];
  const text = await openText(source, opening);
  if (text.head.trim() === '') throw inputError(`There are no rows in ${opening.name}.`);
  const [textFormat, contents] = await readText(text, opening);
  return [textFormat, text.damaged ? { ...contents, batches: mapRows(contents.batches, flagDamage) } : contents];
}

async function readText(text: Text, opening: Opening): Promise<[InputFormat, Contents]> {
  const { inputFormat, delimiter } = opening.options;
  const named = formatOfName(opening.name);
  const expected = inputFormat ?? (delimiter === undefined ? jsonFormat(text.head, named) : undefined) ?? named;
  if (expected === 'json') return [expected, await readJson(text, opening)];
  if (expected === 'jsonl') return [expected, await readJsonLines(text, opening)];
  const dialect = expected === 'lines' ? undefined : await findDialect(text, expected, opening);
  if (dialect === undefined) return ['lines', await readPlainLines(text, opening)];
  return [
    dialect.delimiter === '\t' ? 'tsv' : 'csv',
    await readGrid(() => delimitedRows(text, dialect), opening, true),
  ];
}

function flagDamage(row: Row): Row {
  if (!row.cells.some((cell) => cellText(cell).includes('\uFFFD'))) return row;
  return { ...row, problem: 'The row has bytes of another encoding. Save the file as UTF-8, or pass --encoding.' };
}
