import { inputError, shown } from './input-error';

/** Text from a delimited file; a typed value from the other formats. Undefined where a JSON row lacks the key. */
export type Cell = string | number | bigint | boolean | null | undefined | Cell[] | { [key: string]: Cell };

export const LABEL_FORMS = '1 or 0, yes or no, true or false';

export function cellText(cell: Cell): string {
  if (cell === null || cell === undefined || Number.isNaN(cell)) return '';
  return typeof cell === 'object' ? cellJson(cell) : String(cell);
}

/** JSON.stringify, with every digit of a big integer. */
export function cellJson(cell: Cell): string {
  if (typeof cell === 'bigint') return String(cell);
  // JSON has no word for infinity, but this is read as it.
  if (cell === Infinity || cell === -Infinity) return cell > 0 ? '1e999' : '-1e999';
  if (Array.isArray(cell)) return `[${cell.map(cellJson).join(',')}]`;
  return typeof cell === 'object' && cell !== null ? objectJson(Object.entries(cell)) : JSON.stringify(cell ?? null);
}

export function objectJson(entries: [string, Cell][]): string {
  const present = entries.filter(([, cell]) => cell !== undefined);
  return `{${present.map(([key, cell]) => `${JSON.stringify(key)}:${cellJson(cell)}`).join(',')}}`;
}

export function isBlank(cell: Cell): boolean {
  return typeof cell === 'string' ? !/\S/.test(cell) : cell === null || cell === undefined || Number.isNaN(cell);
}

export function isObject(cell: Cell): cell is Record<string, Cell> {
  return typeof cell === 'object' && cell !== null && !Array.isArray(cell);
}

/** Undefined for a blank cell. */
export function parseLabel(cell: Cell): 0 | 1 | undefined {
  const label = labelOf(cell);
  if (label !== undefined || isBlank(cell)) return label;
  throw inputError(`${shown(cellText(cell))} is not a label. Use ${LABEL_FORMS}.`);
}

/** Undefined for anything that is not a label. */
export function labelOf(cell: Cell): 0 | 1 | undefined {
  const text = cellText(cell).trim().normalize('NFKC');
  // "1,000" is left out, since it may be a thousand.
  if (/^(1(\.0+|,00?)?(e\+?0+)?|yes|y|true)$/i.test(text)) return 1;
  return /^(0([.,]0+)?(e\+?0+)?|no|n|false)$/i.test(text) ? 0 : undefined;
}

/** Whether a cell is a number, a date or a label, which neither a text nor a column's name would be. */
export function isValue(cell: Cell): boolean {
  return labelOf(cell) !== undefined || /^[-+]?\d[\d.,:/ TZ+-]*$/.test(cellText(cell).trim());
}

const FORMULA_START: RegExp = /^'*(\s*[=+\-@]|[\t\r])/;
const NEGATIVE_NUMBER: RegExp = /^-\d+([.,]\d+)?(e[-+]?\d+)?$/i;

/** Puts an apostrophe before a text that a spreadsheet would run, or that would be taken for one guarded already. */
export function guardFormula(text: string): string {
  return needsGuard(text) ? `'${text}` : text;
}

export function unguardFormula(text: string): string {
  return text.startsWith("'") && needsGuard(text.slice(1)) ? text.slice(1) : text;
}

function needsGuard(text: string): boolean {
  return FORMULA_START.test(text) && !NEGATIVE_NUMBER.test(text);
}
