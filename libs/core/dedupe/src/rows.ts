import { acceptText } from '@samesay/compare';
import { messageOf, pace } from '@samesay/system';
import type { Cell } from '@samesay/tables';
import { cleanTexts } from './clean-texts';
import type { MatchingPlan } from './plan';
import { withoutDetails, type Embed } from './request/details';
import { ownText } from './request/fields';
import type { Sense } from './senses';

export interface TextRow {
  /** The row's columns, joined and cleaned. Empty if there is an error. */
  written: string;
  /** What is compared of that: all of it, until `asCompared`. */
  text: string;
  /** Only rows of one scope are compared. */
  scope: string;
  /** The row's id, else its number from 1. */
  id: Cell;
  isChat?: boolean;
  error?: string;
}

export type ScopedText = Pick<TextRow, 'text' | 'scope'>;

/** The rows that have one text in one scope. */
export interface Item extends ScopedText {
  rows: number[];
}

export interface Preparation {
  plan: { clean: boolean; sense: Sense };
  signal?: AbortSignal;
}

export async function rowsOfTexts(texts: readonly string[], run: Preparation): Promise<TextRow[]> {
  const rows = texts.map((_, row): TextRow => ({ written: '', text: '', scope: '', id: row + 1 }));
  await fillTexts(rows, [[...texts]], run);
  return rows;
}

/** Gives each row its text, from its cell in each of the columns, or the reason why it cannot be compared. */
export async function fillTexts(rows: TextRow[], columns: string[][], { plan, signal }: Preparation): Promise<void> {
  // A request is always cleaned, and its repeated lines are discounted instead of dropped.
  if (plan.clean && plan.sense !== 'request')
    for (const [place, cells] of columns.entries()) columns[place] = await cleanTexts(cells, signal);
  for (const [index, row] of rows.entries()) {
    // A blank line ends a sentence, whatever the next begins with.
    const joined = columns.map((cells) => cells[index].trim()).join('\n\n');
    try {
      if (!row.error) row.written = acceptText(joined, 'to compare');
    } catch (error) {
      row.error = messageOf(error);
    }
    row.text = row.written;
    await pace(index, signal);
  }
}

/** Under `request`, what each sender wrote, less its details. */
export async function asCompared<Row extends Pick<TextRow, 'text'>>(
  rows: Row[],
  { sense, request, unread }: Pick<MatchingPlan, 'sense' | 'request' | 'unread'>,
  embed: Embed,
): Promise<Row[]> {
  if (sense !== 'request') return rows;
  const given = [...new Set(rows.map(({ text }) => text))].filter((text) => !unread?.has(text));
  const own: string[] = [];
  for (const text of given) await pace(own.push(ownText(text)));
  const compared = new Map((await withoutDetails(own, request.details, embed)).map((text, at) => [given[at], text]));
  return rows.map((row) => ({ ...row, text: compared.get(row.text) ?? row.text }));
}

const inOrder = (x: string, y: string): number => x.length - y.length || (x < y ? -1 : Number(x > y));

/** In one order whatever the rows'. */
export function distinctTexts(rows: Pick<TextRow, 'text' | 'error'>[]): string[] {
  return [...new Set(rows.filter(({ error }) => !error).map(({ text }) => text))].sort(inOrder);
}

/** In an order that does not depend on the rows'. */
export function itemsOf(rows: (ScopedText & Pick<TextRow, 'error'>)[]): Item[] {
  const compare = (x: ScopedText, y: ScopedText): number => inOrder(x.text, y.text) || inOrder(x.scope, y.scope);
  const sound = [...rows.keys()].filter((row) => !rows[row].error).sort((x, y) => compare(rows[x], rows[y]));
  const items: Item[] = [];
  for (const row of sound) {
    const [{ text, scope }, last] = [rows[row], items.at(-1)];
    if (last?.text === text && last.scope === scope) last.rows.push(row);
    else items.push({ text, scope, rows: [row] });
  }
  return items;
}

export function rounded(probability: number): number {
  return Number(probability.toFixed(6));
}
