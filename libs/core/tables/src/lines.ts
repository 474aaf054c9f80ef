// The formats that have a line for each row. The page writes these too.
import { stringify } from 'csv-stringify/sync';
import { cellText, guardFormula, objectJson, type Cell } from './cell';

export const LINE_FORMATS = ['csv', 'tsv', 'jsonl'] as const;

export type LineFormat = (typeof LINE_FORMATS)[number];

/** One row as it is written, with its line break. JSON Lines leaves out the key of an undefined cell. */
export function tableLine(
  columns: readonly string[],
  cells: readonly Cell[],
  format: LineFormat,
  delimiter: string = ',',
): string {
  if (format === 'jsonl') return `${objectJson(columns.map((column, index) => [column, cells[index]]))}\n`;
  const texts = columns.map((_, index) => guardFormula(cellText(cells[index])));
  // Any likely delimiter is quoted, since a spreadsheet splits on that of its own locale.
  if (format === 'csv') return stringify([texts], { delimiter, quoted_match: /[,;|\t]/ });
  // With a tab inside a text, only a row quoted throughout cannot be taken for two rows with stray quotes.
  return stringify([texts], { delimiter: '\t', quoted_string: texts.some((text) => text.includes('\t')) });
}
