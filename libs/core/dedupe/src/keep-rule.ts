import { SamesayError } from '@samesay/system';
import {
  cellText,
  chosenField,
  fieldValue,
  findColumn,
  momentsOf,
  placeOf,
  shown,
  type DayOrder,
  type Field,
  type Table,
} from '@samesay/tables';
import type { TextRow } from './rows';

/** Orders rows, by their places, with the one to keep first. */
export type Preference = (x: number, y: number) => number;

const RULE: RegExp = /^(?:(first|last|longest|shortest)|(min|max):(.+?)(?::(day-first|month-first))?)$/s;
const DAY_ORDERS: DayOrder[] = ['day-first', 'month-first'];

/** What issue trackers call these two, for a file that has no column of the very name. */
const OTHER_NAMES: Map<string, string[]> = new Map([
  [
    'created',
    ['created_at', 'sys_created_on', 'opened', 'opened_at', 'opendate', 'creation_time', 'requested', 'fields.created'],
  ],
  ['updated', ['updated_at', 'sys_updated_on', 'changed', 'changeddate', 'last_change_time', 'fields.updated']],
]);

export function parseKeepRule(keep: string): { rule: string; column?: string; order?: DayOrder } {
  const [, plain, extreme, column, order] = RULE.exec(keep || 'first') ?? [];
  if (plain ?? extreme) return { rule: plain ?? extreme, column, order: order as DayOrder | undefined };
  throw new SamesayError(
    'invalid-input',
    'The rule for which row to keep is unknown. Give first, last, longest, shortest, min:COLUMN or max:COLUMN.',
  );
}

export function keepField(table: Table, name: string): Promise<Field> {
  const names = [name, ...(OTHER_NAMES.get(name.toLowerCase()) ?? [])];
  const found = names.find((other) => findColumn(table, other.split('.')[0], '`keep`') !== undefined);
  return chosenField(table, found ?? name, '`keep`');
}

/** Numbers, or dates in milliseconds. Blanks are NaN. Days and months are in the one order that fits every row. */
async function valuesOf(table: Table, name: string, given?: DayOrder): Promise<number[]> {
  const field = await keepField(table, name);
  const values: Record<DayOrder, number[]> = { 'day-first': [], 'month-first': [] };
  let orders = given ? [given] : DAY_ORDERS;
  let ambiguous: string | undefined;
  for await (const row of table.rows) {
    const text = row.problem ? '' : cellText(fieldValue(row.cells, field)).trim();
    const number = Number(text || NaN);
    const readings = text === '' || !Number.isNaN(number) ? undefined : momentsOf(text);
    for (const order of orders) values[order].push(readings?.[order] ?? number);
    if (!readings) continue;
    const where = (): string => `${placeOf(table, row)} has ${shown(text)} in the column that \`keep\` names`;
    const fitting = orders.filter((order) => !Number.isNaN(readings[order]));
    if (fitting.length === 0) {
      const isDate = DAY_ORDERS.some((order) => !Number.isNaN(readings[order]));
      const cause = isDate ? `though its dates are ${orders[0]}` : 'which is no number or date';
      const remedy = 'Correct it, choose another column, or sort the file and keep first or last.';
      throw new SamesayError('invalid-input', `${where()}, ${cause}. ${remedy}`);
    }
    orders = fitting;
    if (readings['day-first'] !== readings['month-first']) ambiguous ??= where();
  }
  if (orders.length === 1 || !ambiguous) return values[orders[0]];
  throw new SamesayError(
    'invalid-input',
    `${ambiguous}, and no row tells whether the day or the month comes first. ` +
      'End the rule in :day-first or :month-first.',
  );
}

/** The earlier row wins a tie, and a blank loses. */
export async function readPreference(keep: string, table: Table, rows: TextRow[]): Promise<Preference> {
  const { rule, column, order } = parseKeepRule(keep);
  const sign = ['last', 'longest', 'max'].includes(rule) ? -1 : 1;
  const values =
    column === undefined
      ? rows.map(({ written }, row) => (rule === 'first' || rule === 'last' ? row : written.length))
      : await valuesOf(table, column, order);
  const rank = (row: number): number => (Number.isNaN(values[row]) ? Infinity : sign * values[row]);
  return (x, y) => rank(x) - rank(y) || x - y;
}
