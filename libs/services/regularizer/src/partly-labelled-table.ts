import { checkClasses } from '@samesay/propagation';
import type { PartlyLabelledPair } from '@samesay/proto';
import { messageOf, SamesayError } from '@samesay/system';
import {
  pairText,
  fieldValue,
  labelField,
  pairFields,
  parseLabel,
  placeOf,
  type ColumnChoices,
  type Table,
} from '@samesay/tables';

/** One for each row. A malformed row keeps its place as an empty pair, which fails alone. */
async function* pairsOf(table: Table, columns: ColumnChoices): AsyncIterable<PartlyLabelledPair> {
  const { a, b } = await pairFields(table, columns);
  const labels = await labelField(table, columns.label);
  for await (const row of table.rows) {
    const { cells, problem } = row;
    let label: 0 | 1 | undefined;
    try {
      label = problem ? undefined : parseLabel(fieldValue(cells, labels));
    } catch (error) {
      const remedy = 'Leave the cell blank to have it filled in, or name another column with `label`.';
      throw new SamesayError('invalid-input', `${placeOf(table, row)}: ${messageOf(error)} ${remedy}`);
    }
    const pair = problem ? undefined : { a: pairText(cells, a), b: pairText(cells, b) };
    yield { pair, paraphrase: label === undefined ? undefined : label === 1 };
  }
}

/** Reads the labels through once, so that a file that cannot be used is refused before a model has read any of it. */
export async function checkedPairsOf(table: Table, columns: ColumnChoices): Promise<AsyncIterable<PartlyLabelledPair>> {
  const counts = [0, 0];
  let rows = 0;
  for await (const { paraphrase } of pairsOf(table, columns)) {
    rows++;
    if (paraphrase !== undefined) counts[Number(paraphrase)]++;
  }
  if (rows === 0) throw new SamesayError('invalid-input', `There are no rows in ${table.name}, only a header.`);
  checkClasses(counts);
  return pairsOf(table, columns);
}
