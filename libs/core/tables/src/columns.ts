// Which columns hold the texts, the label and the id. An `option` is how a message names the one that chooses a column.
import { cellText, type Cell } from './cell';
import { inputError, listed, shown } from './input-error';
import type { ColumnChoices, Table } from './table';

// The usual names of columns, in the form that `nameKey` gives.

const NUMBERED_STEMS: readonly string[] = ['text', 'sentence', 'question', 'sent', 'string', 'query', 's', 'q'];

/** The first that a table has is used. */
const PAIR_NAMES: readonly (readonly [string, string])[] = [
  ['a', 'b'],
  ...NUMBERED_STEMS.flatMap((stem) => [[`${stem}1`, `${stem}2`] as const, [`${stem}a`, `${stem}b`] as const]),
  ['1string', '2string'],
  ['premise', 'hypothesis'],
  ['left', 'right'],
];

const LABEL_NAMES: readonly string[] = [
  'label',
  'isduplicate',
  'quality',
  'isparaphrase',
  'goldlabel',
  'labels',
  'duplicate',
  'same',
  'paraphrase',
];

export const TEXT_NAMES: readonly string[] = ['text', 'sentence', 'question', 'query', 'subject', 'title', 'body'];
/** With those of ServiceNow, Bugzilla and Zendesk Explore. */
export const SUBJECT_NAMES: readonly string[] = [
  'subject',
  'title',
  'summary',
  'shortdescription',
  'shortdesc',
  'ticketsubject',
];
const BODY_NAMES: readonly string[] = ['body', 'description', 'message', 'content', 'ticketdescription'];

/** What issue trackers call a ticket's own id. The first that a table has is used, and Jira's exports have two. */
export const TICKET_ID_NAMES: readonly string[] = ['key', 'number', 'no', 'id'].flatMap((ending) =>
  ['issue', 'ticket', 'bug', 'incident', 'case'].map((stem) => stem + ending),
);

/** Columns that never hold one of a pair's texts. */
const TAG_NAMES: readonly string[] = [...LABEL_NAMES, 'id', 'index', 'category', 'intent', 'probability', 'score'];

const KNOWN_NAMES: ReadonlySet<string> = new Set([
  ...PAIR_NAMES.flat(),
  ...TEXT_NAMES,
  ...TAG_NAMES,
  ...SUBJECT_NAMES,
  ...TICKET_ID_NAMES,
  'description',
  'messages',
  'conversations',
]);

/** Any cell may be tried as a name, and some are megabytes long. */
export const MAX_NAME_CHARACTERS = 1000;

/** What is left of a name without its case, spaces and separators. */
export function nameKey(name: string): string {
  return name
    .slice(0, MAX_NAME_CHARACTERS)
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_#\u200b-]/g, '');
}

/** How many different usual or chosen names a row holds. A chosen number is no name. */
export function namesKnown(cells: readonly Cell[], { a, b, label }: ColumnChoices): number {
  const chosen = [a, b, label].flatMap((name) => (name === undefined || /^\d+$/.test(name) ? [] : [nameKey(name)]));
  const keys = cells.map((cell) => nameKey(cellText(cell)));
  return new Set(keys.filter((key) => KNOWN_NAMES.has(key) || chosen.includes(key))).size;
}

/** Names a blank by its column's number, and numbers a repeat: `column_3`, `note_2`. */
export function distinctNames(names: readonly string[], numbers?: readonly number[]): string[] {
  const taken = new Set(names);
  const seen = new Set<string>();
  const counts = new Map<string, number>();
  return names.map((name, column) => {
    const isFirst = name !== '' && !seen.has(name);
    seen.add(name);
    if (isFirst) return name;
    const stem = name || `column_${numbers?.[column] ?? column + 1}`;
    let distinct = stem;
    let count = counts.get(stem) ?? 1;
    while (taken.has(distinct)) distinct = `${stem}_${++count}`;
    counts.set(stem, count);
    taken.add(distinct);
    return distinct;
  });
}

/** The columns that `augment` adds to say where a row came from. */
export const DERIVATION_COLUMNS: readonly string[] = ['source_row', 'quality', 'source_a', 'source_b'];

// A file that is augmented again gains numbered ones.
export const SOURCE_ROW: RegExp = /^sourcerow\d*$/;
export const SOURCE_TEXT: RegExp = /^source[ab]\d*$/;

/** The headings as `nameKey` gives them, and blank for these columns: `quality` is also a usual name of the label. */
function ownKeys(headings: readonly string[]): string[] {
  const keys = headings.map(nameKey);
  if (!keys.some((key) => SOURCE_ROW.test(key))) return keys;
  const isQuality = (at: number): boolean => /^quality\d*$/.test(keys[at]) && SOURCE_ROW.test(keys[at - 1] ?? '');
  return keys.map((key, at) => (SOURCE_ROW.test(key) || SOURCE_TEXT.test(key) || isQuality(at) ? '' : key));
}

export type Columns = Pick<Table, 'name' | 'format' | 'columns' | 'headings' | 'numbers'>;

/** The columns of a pair's texts, from 0: those chosen, else those with usual names, else the only two there are. */
export function pairColumns(table: Columns, choices: ColumnChoices = {}): { a: number; b: number } {
  const keys = ownKeys(table.headings);
  const usual = PAIR_NAMES.find((names) => names.every((name) => keys.includes(name)));
  const find = (choice: string | undefined, side: 0 | 1, option: string): number | undefined => {
    if (choice !== undefined) return chosenColumn(table, choice, option);
    return usual && onlyColumn(table, usual[side], option);
  };
  let [a, b] = [find(choices.a, 0, '`a`'), find(choices.b, 1, '`b`')];

  const label = choices.label === undefined ? undefined : labelColumn(table, choices.label);
  const candidates = [...keys.keys()].filter((at) => keys[at] !== '' && !TAG_NAMES.includes(keys[at]) && at !== label);
  if (candidates.length === 2 && [a, b].every((at) => at === undefined || candidates.includes(at))) {
    a ??= candidates.find((column) => column !== b);
    b ??= candidates.find((column) => column !== a);
  }
  if (a === undefined || b === undefined) {
    const remedy =
      table.headings.length < 2 ? 'If it has more, pass `delimiter` or `inputFormat`' : 'Name them with `a` and `b`';
    throw inputError(`Cannot tell which two columns of ${table.name} hold the texts. ${columnList(table)} ${remedy}.`);
  }
  if (a === b) throw inputError(`\`a\` and \`b\` both point to the column ${shown(table.columns[a])}. Choose two.`);
  return { a, b };
}

export function labelColumn(table: Columns, choice?: string): number {
  if (choice !== undefined) return chosenColumn(table, choice, '`label`');
  const keys = ownKeys(table.headings);
  // Beside a probability, `paraphrase` is a model's verdict and no label.
  const usual = LABEL_NAMES.find(
    (name) => keys.includes(name) && !(name === 'paraphrase' && keys.includes('probability')),
  );
  if (usual !== undefined) return onlyColumn(table, usual, '`label`', keys);
  throw inputError(
    `Cannot tell which column of ${table.name} holds the labels. ${columnList(table)} Name it with \`label\`.`,
  );
}

/** The column, from 0, that an option gives by its name or by its number from 1. */
export function chosenColumn(table: Columns, choice: string, option: string): number {
  const column = findColumn(table, choice, option);
  if (column !== undefined) return column;
  const number = table.numbers ? `its number in the sheet: ${listed(table.numbers)}` : 'a number';
  throw inputError(
    `There is no column ${shown(choice)} in ${table.name}. ${columnList(table)} Give ${option} a name or ${number}.`,
  );
}

export function findColumn(table: Columns, choice: string, option: string): number | undefined {
  if (table.columns.includes(choice)) return table.columns.indexOf(choice);
  const numbers = numbersOf(table);
  if (/^\d+$/.test(choice) && numbers.includes(Number(choice))) return numbers.indexOf(Number(choice));
  const key = nameKey(choice);
  return key !== '' && table.headings.map(nameKey).includes(key) ? onlyColumn(table, key, option) : undefined;
}

function numbersOf({ columns, numbers }: Columns): number[] {
  return numbers ?? columns.map((_, column) => column + 1);
}

function onlyColumn(table: Columns, key: string, option: string, keys: string[] = table.headings.map(nameKey)): number {
  const matches = [...keys.keys()].filter((column) => keys[column] === key);
  if (matches.length === 1) return matches[0];
  const numbers = listed(numbersOf(table).filter((_, column) => keys[column] === key));
  const heading = shown(table.headings[matches[0]]);
  throw inputError(`Columns ${numbers} of ${table.name} are all named ${heading}. Give ${option} the number of one.`);
}

function columnList({ columns, format }: Columns): string {
  return `Read as ${format}, it has ${columns.length === 1 ? 'one column,' : 'the columns'} ${listed(columns.map(shown))}.`;
}

/** The columns named `text`, else those of a subject and a body. Empty if the table has neither. */
export function plainTextNames({ headings }: Columns): string[] {
  const keys = headings.map(nameKey);
  const ticket = [SUBJECT_NAMES, BODY_NAMES].flatMap((names) => names.find((name) => keys.includes(name)) ?? []);
  return keys.includes('text') ? ['text'] : ticket.length === 2 ? ticket : [];
}

/** The columns of a row's text, from 0: `text`, else a subject and a body, else one with a usual name, else the only one. */
export function textColumns(table: Columns, option: string): number[] {
  const keys = table.headings.map(nameKey);
  const plain = plainTextNames(table);
  const single = [...TEXT_NAMES, ...BODY_NAMES, ...SUBJECT_NAMES].filter((name) => keys.includes(name)).slice(0, 1);
  const usual = plain.length > 0 ? plain : single;
  const isTag = (key: string): boolean => key === '' || TAG_NAMES.includes(key) || TICKET_ID_NAMES.includes(key);
  const columns = [...keys.keys()];
  const found =
    usual.length > 0
      ? usual.flatMap((name) => columns.filter((column) => keys[column] === name))
      : columns.filter((column) => keys.length === 1 || !isTag(keys[column]));
  if (found.length === Math.max(usual.length, 1)) return found;
  throw inputError(
    `Cannot tell which column of ${table.name} holds the text. ${columnList(table)} Name it with ${option}.`,
  );
}
