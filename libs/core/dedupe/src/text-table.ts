// From a file to the rows that `dedupe` and `match` compare.
import { createHash } from 'node:crypto';
import { SamesayError } from '@samesay/system';
import {
  cellText,
  checkRoom,
  chosenField,
  fieldValue,
  idField,
  instructionsIn,
  nameKey,
  openTable,
  speechOf,
  textFields,
  type Field,
  type Table,
  type TableOptions,
} from '@samesay/tables';
import { fillTexts, type Preparation, type TextRow } from './rows';

/** A table, with the fields that matching reads. */
export interface TextTable {
  table: Table;
  columns: Field[];
  within?: Field;
  id?: Field;
}

export const AGAINST_OPTIONS = { column: '`againstColumn`', id: '`againstId`' };

/** `names` are those of the options that chose the columns, for messages. */
export async function openTextTable(
  paths: string | readonly string[],
  options: TableOptions,
  { columns, within, id }: { columns: string[]; within: string; id: string },
  names: { column: string; id: string } = { column: '`column`', id: '`id`' },
): Promise<TextTable> {
  const [a, b, label] = [...columns, within, id].filter(Boolean);
  const table = await openTable(paths, { ...options, a, b, label });
  const found = await textFields(table, columns, names.column);
  const isPlain = found.length === 1 && (nameKey(found[0].name) === 'text' || table.headings.length <= 2);
  if (columns.length === 0 && !isPlain) {
    const titles = found.map(({ name }) => JSON.stringify(name)).join(' and ');
    const noun = found.length === 1 ? 'column' : 'columns';
    table.notes.push(`Comparing the ${noun} ${titles} of ${table.name}. To choose others, pass ${names.column}.`);
  }
  return {
    table,
    columns: found,
    within: within ? await chosenField(table, within, '`within`') : undefined,
    id: await idField(table, id, names.id),
  };
}

/**
 * One for each row of the table. A row whose text cannot be compared has an error.
 * With `partsByInstructions`, chats are in one scope only if they have the same system prompt and tools.
 */
export async function readTextRows(
  { table, columns, within, id }: TextTable,
  run: Preparation,
  { partsByInstructions = false }: { partsByInstructions?: boolean } = {},
): Promise<TextRow[]> {
  await checkRoom(table, [...new Set([...columns, within, id].map((field) => field?.column))]);
  const rows: TextRow[] = [];
  const parts = columns.map((): string[] => []);
  // A path picks one part of a chat, to be compared by itself.
  const besides = columns.some(({ path }) => path.length === 0) ? table.headings : [];
  for await (const { cells, problem } of table.rows) {
    const speeches = columns.map((field) => speechOf(fieldValue(cells, field)));
    speeches.forEach(({ text }, part) => parts[part].push(text));
    let scope = within === undefined ? '' : cellText(fieldValue(cells, within)).trim();
    const isChat = speeches.some(({ instructions }) => instructions !== undefined);
    if (isChat && partsByInstructions) {
      const beside = instructionsIn(besides.map((name, column) => [name, cells[column]]));
      const prompt = speeches.map(({ instructions = '' }) => instructions).join('') + beside;
      if (prompt !== '') scope += `\0${createHash('sha256').update(prompt).digest('base64')}`;
    }
    const name = id === undefined ? '' : fieldValue(cells, id);
    // A blank in `duplicate_of` would read as "kept".
    const fallback = id === undefined ? rows.length + 1 : `row ${rows.length + 1}`;
    const rowId = cellText(name).trim() === '' ? fallback : name;
    rows.push({ written: '', text: '', scope, id: rowId, isChat, error: problem });
  }
  if (rows.length === 0) throw new SamesayError('invalid-input', `There are no rows in ${table.name}, only a header.`);
  await fillTexts(rows, parts, run);
  return rows;
}
