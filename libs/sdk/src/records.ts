// A caller's texts or records, as the file that `dedupe` and `match` read, here or on a server.
import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { keepField, parseKeepRule } from '@samesay/dedupe';
import { TextTableOptions } from '@samesay/proto';
import { batchesOf } from '@samesay/system';
import {
  chosenField,
  fieldValue,
  idField,
  openTable,
  textFields,
  type Cell,
  type Field,
  type Table,
} from '@samesay/tables';
import { checked } from './arguments';
import type { Id, Item, Items } from './samesay';

/** The first so many records decide which fields there are. */
const SAMPLE_SIZE = 1000;

export const JSON_LINES = { inputFormat: 'jsonl', encoding: 'utf-8' } as const;

interface Choices {
  fields?: readonly string[];
  id?: string;
  within?: string;
  keep?: string;
}

export interface Spooled {
  path: string;
  /** How to read the file. */
  options: TextTableOptions;
  /** The rule, in the file's own column. */
  keep?: string;
  /** One for each item. */
  ids: (Id | undefined)[];
}

interface Layout extends Pick<Spooled, 'options' | 'keep'> {
  read(item: Item): { id?: Id; row: Record<string, Cell> };
}

const cellsOf = (columns: string[], record: object): Cell[] =>
  columns.map((key) => (record as Record<string, Cell>)[key]);

function tableOf(name: string, records: object[]): Table {
  const columns = [...new Set(records.flatMap((record) => Object.keys(record)))];
  async function* rows(): AsyncGenerator<{ line: number; cells: Cell[] }> {
    for (const [at, record] of records.entries()) yield { line: at + 1, cells: cellsOf(columns, record) };
  }
  const progress = (): { done: number; total: number } => ({ done: 0, total: records.length });
  return {
    name,
    format: 'jsonl',
    columns,
    headings: columns,
    notes: [],
    rows: { [Symbol.asyncIterator]: rows },
    progress,
  };
}

/** Finds the fields as in a file. Only those go into the rows, so nothing else of a record reaches a server. */
async function layoutOf(name: string, sample: Item[], choices: Choices, prefix: string): Promise<Layout> {
  const records = sample.filter((item) => typeof item !== 'string');
  const table = tableOf(name, records.length > 0 ? records : [{ text: '' }]);
  const option = (word: string): string => `\`${prefix ? prefix + word[0].toUpperCase() + word.slice(1) : word}\``;
  const texts = await textFields(table, records.length > 0 ? (choices.fields ?? []) : [], option('fields'));
  const id = records.length > 0 ? await idField(table, choices.id, option('id')) : undefined;
  const fields = new Map<string, Field>(texts.map((field, at) => [`text${at + 1}`, field]));
  const columns = [...fields.keys()];
  if (choices.within) fields.set('scope', await chosenField(table, choices.within, '`within`'));
  const { rule, column, order } = parseKeepRule(choices.keep ?? '');
  if (column) fields.set('rank', await keepField(table, column));
  return {
    options: TextTableOptions.create({
      table: { ...JSON_LINES, fileName: name },
      columns,
      within: choices.within && 'scope',
    }),
    keep: column ? [rule, 'rank', order].filter(Boolean).join(':') : rule,
    read(item) {
      const cells = typeof item === 'string' ? [] : cellsOf(table.columns, item);
      const row = Object.fromEntries([...fields].map(([key, field]) => [key, fieldValue(cells, field) ?? null]));
      if (typeof item === 'string') return { row: { ...row, [columns[0]]: item } };
      return { row, id: ((id && fieldValue(cells, id)) ?? undefined) as Id | undefined };
    },
  };
}

const withBigIntegers = (_: string, value: unknown): unknown => (typeof value === 'bigint' ? String(value) : value);

export const jsonLine = (row: object): string => `${JSON.stringify(row, withBigIntegers)}\n`;

/** `name` is the argument's. No more than a sample of the items is held at once. */
export async function spool(
  path: string,
  name: 'texts' | 'against',
  items: Items<Item>,
  choices: Choices,
): Promise<Spooled> {
  const ids: Spooled['ids'] = [];
  let layout: Layout | undefined;
  async function* lines(): AsyncIterable<string> {
    for await (const batch of batchesOf(checked('item', name, items), SAMPLE_SIZE)) {
      layout ??= await layoutOf(`the argument ${name}`, batch, choices, name === 'against' ? name : '');
      for (const { id, row } of batch.map(layout.read)) {
        ids.push(id);
        yield jsonLine(row);
      }
    }
  }
  await pipeline(lines, createWriteStream(path));
  return { path, ids, options: layout?.options ?? TextTableOptions.create(), keep: layout?.keep };
}

/** The rows of a result in JSON Lines. */
export async function* readResult<Row>(path: string): AsyncIterable<Row> {
  const { columns, rows } = await openTable(path, JSON_LINES);
  for await (const { cells, problem } of rows)
    yield (problem ? { error: problem } : Object.fromEntries(columns.map((column, at) => [column, cells[at]]))) as Row;
}
