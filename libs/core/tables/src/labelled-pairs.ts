import type { LabelledPair } from '@samesay/text';
import { cellText, isBlank, LABEL_FORMS, labelOf } from './cell';
import { nameKey, SOURCE_ROW, SOURCE_TEXT } from './columns';
import { pairText, fieldValue, labelField, pairFields } from './fields';
import { inputError, listed, shown } from './input-error';
import { checkRoom } from './limits';
import { openTable } from './open-table';
import type { Row, Table, TableOptions } from './table';

interface LabelledPairs {
  /** `sources` are the texts from which `augment` made the pair. `weight` is from the column `sample_weight`. */
  pairs: (LabelledPair & { line: number; sources?: string[]; weight?: number })[];
  skipped: { line: number; reason: string }[];
  /** As `Table.notes`. */
  notes: string[];
}

/** Skips a row that is malformed or lacks a text or a label. A label it does not know fails the file. */
export async function readLabelledPairs(path: string, options: TableOptions = {}): Promise<LabelledPairs> {
  const table = await openTable(path, options);
  const { a, b } = await pairFields(table, options);
  const labels = await labelField(table, options.label);
  if (options.upload) await checkRoom(table, [a.column, b.column]);
  const result: LabelledPairs = { pairs: [], skipped: [], notes: table.notes };
  const unknown = new Map<string, number[]>();
  const derivations = derivationsOf(table);
  const weights = table.headings.map(nameKey).indexOf('sampleweight');
  for await (const row of table.rows) {
    const { line, cells } = row;
    const { problem, ...origin } = derivations(row);
    const blank = [a, b, labels].find((field) => isBlank(fieldValue(cells, field)));
    const reason = problem ?? (blank === undefined ? undefined : `The column ${shown(blank.name)} is empty.`);
    const label = labelOf(fieldValue(cells, labels));
    const weight = isBlank(cells[weights]) ? undefined : Number(cellText(cells[weights]));
    if (reason !== undefined) result.skipped.push({ line, reason });
    else if (weight !== undefined && !(weight >= 0 && weight < Infinity))
      result.skipped.push({ line, reason: `The column ${shown(table.columns[weights])} has no number of 0 or more.` });
    else if (label !== undefined)
      result.pairs.push({
        a: pairText(cells, a),
        b: pairText(cells, b),
        label,
        line,
        ...origin,
        ...(weight !== undefined && { weight }),
      });
    else {
      const value = cellText(fieldValue(cells, labels)).trim();
      const lines = unknown.get(value) ?? [];
      lines.push(line);
      unknown.set(value, lines);
    }
  }
  if (unknown.size > 0) {
    const values = [...unknown].map(
      ([value, lines]) => `${shown(value)} (line${lines.length > 1 ? 's' : ''} ${listed(lines)})`,
    );
    throw inputError(
      `The column ${shown(labels.name)} of ${table.name} has values that are not labels: ${listed(values)}. ` +
        `Use ${LABEL_FORMS}, leave the cell blank to skip its row, or name another column with \`label\`.`,
    );
  }
  if (result.pairs.length > 0) return result;
  const [first] = result.skipped;
  if (first === undefined) throw inputError(`There are no rows in ${table.name}, only a header.`);
  throw inputError(`No row of ${table.name} has two texts and a label. Line ${first.line}: ${first.reason}`);
}

/** Where a derived row was appended to its source's file, these columns stand past the end of the header. */
function appendedSources({ cells }: Row, width: number): string[] | undefined {
  const [sourceRow = '', quality = '', ...rest] = cells.slice(width).map(cellText);
  const sources = rest.filter((text) => !isBlank(text));
  return /^\d+$/.test(sourceRow) && /^[01](\.\d+)?$/.test(quality) && sources.length === 2 ? sources : undefined;
}

/** Gives a row's source texts, if it has any, and its problem, if it is not just that it holds them. */
function derivationsOf({ headings }: Table): (row: Row) => { sources?: string[]; problem?: string } {
  const columns = [...headings.keys()].filter((at) => SOURCE_TEXT.test(nameKey(headings[at])));
  const isDerived = headings.some((heading) => SOURCE_ROW.test(nameKey(heading)));
  return (row) => {
    const appended = row.problem === undefined ? undefined : appendedSources(row, headings.length);
    const named = isDerived ? columns.map((at) => cellText(row.cells[at])).filter((text) => !isBlank(text)) : [];
    const sources = [...named, ...(appended ?? [])];
    return { ...(sources.length > 0 && { sources }), problem: appended ? undefined : row.problem };
  };
}
