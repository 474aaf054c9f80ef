// Labels as a table. Its first three columns are those that `calibrate`, `train` and `eval` read.
import { messageOf, SamesayError } from '@samesay/system';
import {
  cellText,
  labelColumn,
  openTable,
  pairColumns,
  parseLabel,
  type Cell,
  type TableOptions,
} from '@samesay/tables';
import { decidedText, type Decision } from './decisions';

/** A decision, with what a model needs to learn from it. */
export interface SampledDecision extends Decision {
  sense?: string;
  sampleWeight?: number;
}

const FURTHER_COLUMNS: string[] = ['columns', 'a_id', 'keeps_a', 'sense', 'sample_weight'];
export const LABEL_COLUMNS: string[] = ['a', 'b', 'label', ...FURTHER_COLUMNS];

export function labelCells({ a, b, same, columns, aId, keepsA, sense, sampleWeight }: SampledDecision): Cell[] {
  const named = columns?.length ? columns : undefined;
  return [a, b, Number(same), named, aId || undefined, keepsA ? 1 : undefined, sense || undefined, sampleWeight];
}

/** A JSON list, or one name. */
function namesIn(cell: string): string[] {
  if (!cell.startsWith('["')) return cell ? [cell] : [];
  try {
    return (JSON.parse(cell) as unknown[]).map(String);
  } catch {
    throw new Error('The column "columns" is not a list such as ["title","body"].');
  }
}

function decisionOf([a, b, label, columns, aId, keepsA, sense, weight]: string[]): SampledDecision {
  if (a === '' || b === '') throw new Error('A text is empty.');
  if (!(Number(weight) >= 0)) throw new Error('The column "sample_weight" needs a number of 0 or more.');
  const [same, sampleWeight] = [parseLabel(label) === 1, weight ? Number(weight) : undefined];
  return { a, b, same, columns: namesIn(columns), aId, keepsA: parseLabel(keepsA) === 1, sense, sampleWeight };
}

/** A row with a blank label is undecided. Any other that cannot be read fails the file, since a decision would be lost. */
export async function readLabelFile(
  path: string,
  options: TableOptions = {},
): Promise<{ decisions: SampledDecision[]; notes: string[] }> {
  const table = await openTable(path, options);
  const { a, b } = pairColumns(table, options);
  const places = [
    a,
    b,
    labelColumn(table, options.label),
    ...FURTHER_COLUMNS.map((name) => table.columns.indexOf(name)),
  ];
  const decisions: SampledDecision[] = [];
  for await (const { line, cells, problem } of table.rows) {
    const texts = places.map((place) => decidedText(cellText(cells[place])));
    try {
      if (problem) throw new Error(problem);
      if (texts[2] !== '') decisions.push(decisionOf(texts));
    } catch (error) {
      throw new SamesayError('invalid-input', `Line ${line} of ${table.name} cannot be used. ${messageOf(error)}`);
    }
  }
  return { decisions, notes: table.notes };
}
