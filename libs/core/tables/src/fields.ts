// A field is a column, or a value nested in one. An `option` is how a message names the one that chooses a field.
import { cellText, isBlank, isObject, type Cell } from './cell';
import {
  chosenColumn,
  findColumn,
  labelColumn,
  nameKey,
  pairColumns,
  plainTextNames,
  SUBJECT_NAMES,
  textColumns,
  TICKET_ID_NAMES,
} from './columns';
import { inputError, shown } from './input-error';
import { CHAT_NAMES, isChat, speechOf, valueAt } from './nested';
import type { ColumnChoices, Table } from './table';

export interface Field {
  /** As an option would give it. */
  name: string;
  /** From 0. */
  column: number;
  /** Empty for the whole column. */
  path: string[];
}

const SAMPLE_ROWS = 50;
const SHOWN_CHARACTERS = 200;

export const fieldValue = (cells: readonly Cell[], { column, path }: Field): Cell => valueAt(cells[column], path);

export const fieldText = (cells: readonly Cell[], field: Field): string => speechOf(fieldValue(cells, field)).text;

/** One side of a pair. A chat keeps its system prompt here, since nothing else would tell two apart by it. */
export function pairText(cells: readonly Cell[], field: Field): string {
  const { instructions, text } = speechOf(fieldValue(cells, field));
  return instructions ? `${instructions}\n\n${text}` : text;
}

export function wholeColumn(table: Table, column: number): Field {
  return { name: table.columns[column], column, path: [] };
}

/** A column by its name or number, or a path such as `messages.0.content`, which some row must have. */
export async function chosenField(table: Table, choice: string, option: string): Promise<Field> {
  const steps =
    findColumn(table, choice, option) === undefined ? choice.replace(/\[(-?\d+|\*)\]/g, '.$1').split('.') : [];
  // A column's own name may have dots.
  for (let length = steps.length - 1; length > 0; length--) {
    const column = findColumn(table, steps.slice(0, length).join('.'), option);
    if (column === undefined) continue;
    const field = { name: choice, column, path: steps.slice(length) };
    let example = '';
    for await (const { cells } of table.rows) {
      if (fieldValue(cells, field) !== undefined) return field;
      example ||= cellText(cells[column])
        .slice(0, SHOWN_CHARACTERS)
        .replace(/\p{Cc}/gu, ' ');
    }
    throw inputError(
      `No row of ${table.name} has a value at ${shown(choice)}. Give ${option} keys and places from 0, ` +
        `joined by dots. The column ${shown(table.columns[column])} starts: ${example}`,
    );
  }
  return wholeColumn(table, chosenColumn(table, choice, option));
}

/** As `pairColumns`, with paths. */
export async function pairFields(table: Table, choices: ColumnChoices = {}): Promise<{ a: Field; b: Field }> {
  const chosen = async (side: keyof ColumnChoices): Promise<Field | undefined> =>
    choices[side] === undefined ? undefined : chosenField(table, choices[side], `\`${side}\``);
  const [a, b, label] = [await chosen('a'), await chosen('b'), await chosen('label')];
  if (a && b && a.name !== b.name && a.path.length + b.path.length > 0) return { a, b };
  const [nameA, nameB, labelName] = [a, b, label].map((field) => field && table.columns[field.column]);
  const columns = pairColumns(table, { a: nameA, b: nameB, label: labelName });
  return { a: a ?? wholeColumn(table, columns.a), b: b ?? wholeColumn(table, columns.b) };
}

export async function labelField(table: Table, choice?: string): Promise<Field> {
  return choice === undefined ? wholeColumn(table, labelColumn(table)) : chosenField(table, choice, '`label`');
}

/** The fields of a row's text: those chosen, else those that `textColumns` finds, unless the rows are chats. */
export async function textFields(table: Table, choices: readonly string[], option: string): Promise<Field[]> {
  const chosen = new Map<string, Field>();
  for (const choice of choices) {
    const field = await chosenField(table, choice, option);
    chosen.set([field.column, ...field.path].join('.'), field);
  }
  if (chosen.size > 0) return [...chosen.values()];
  const nested = plainTextNames(table).length > 0 ? undefined : await nestedText(table);
  return nested ?? textColumns(table, option).map((column) => wholeColumn(table, column));
}

/** A chat, or an issue as Jira's API gives it. */
async function nestedText(table: Table): Promise<Field[] | undefined> {
  const keys = table.headings.map(nameKey);
  const chats = CHAT_NAMES.map((name) => keys.indexOf(name)).filter((column) => column >= 0);
  const issue = keys.indexOf('fields');
  if (chats.length === 0 && issue < 0) return undefined;
  let rows = 0;
  for await (const { cells } of table.rows) {
    const chat = chats.find((column) => isChat(cells[column]));
    if (chat !== undefined) return [wholeColumn(table, chat)];
    const fields = cells[issue];
    if (isObject(fields) && 'summary' in fields) {
      const parts = ['summary', 'description'].filter((key) => key in fields);
      return parts.map((key) => ({ name: `${table.columns[issue]}.${key}`, column: issue, path: [key] }));
    }
    if (++rows === SAMPLE_ROWS) break;
  }
  return undefined;
}

/** Whether the column has a short word for each row, and none twice. */
async function namesRows(table: Table, column: number): Promise<boolean> {
  const seen = new Set<string>();
  for await (const { cells, problem } of table.rows) {
    if (problem || isBlank(cells[column])) continue;
    const name = cellText(cells[column]).trim();
    if (seen.has(name) || !/^\S{1,64}$/.test(name)) return false;
    seen.add(name);
  }
  return seen.size > 0;
}

/**
 * The field that names a row: the one chosen, else `id` or what an issue tracker calls it. With `isLasting`, the ids
 * outlive the file and a repeated one replaces a row, so less is guessed.
 */
export async function idField(
  table: Table,
  choice: string | undefined,
  option: string,
  isLasting: boolean = false,
): Promise<Field | undefined> {
  if (choice) return chosenField(table, choice, option);
  const keys = table.headings.map(nameKey);
  const has = (...names: string[]): boolean => names.some((name) => keys.includes(name));
  const isTickets = has(...SUBJECT_NAMES, 'fields');
  const firstName = table.headings[0]?.replace(/([a-z])(I[Dd])$/, '$1 $2') ?? '';
  const guesses: { name: string; isSure?: boolean }[] = [
    // The APIs of GitHub and Jira also give an `id`, which their users never see.
    ...(!isLasting && has('nodeid', 'htmlurl') ? [{ name: 'number' }] : []),
    ...(!isLasting && has('fields') ? [{ name: 'key' }] : []),
    { name: 'id', isSure: true },
    ...TICKET_ID_NAMES.map((name) => ({ name, isSure: !isLasting })),
    ...(isTickets ? ['number', 'key', 'ticket', 'sysid'].map((name) => ({ name })) : []),
    ...(!isLasting && /(^|[\s_-])(id|uuid|key|ref|nr|no)\.?$|#$/i.test(firstName) ? [{ name: keys[0] }] : []),
  ];
  for (const { name, isSure } of guesses) {
    const column = keys.indexOf(name);
    if (column >= 0 && (isSure || (await namesRows(table, column)))) return wholeColumn(table, column);
  }
  return undefined;
}
