import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { count, fraction } from '@samesay/evaluation';
import { bootstrapIntervals, scores, type Prediction } from '@samesay/math';
import { peekModel } from '@samesay/model';
import { packagePath } from '@samesay/system';
import { openTable } from '@samesay/tables';
import { NO_RESULT, filledPage, table } from '../page-blocks';

export interface Run {
  title: string;
  /** The folder of the model, once it is calibrated on dev. */
  calibrated: string;
  /** The file of `samesay eval --predictions` on the test split. */
  predictions: string;
}

const COLUMNS: string[] = [
  'Training pairs',
  'Dev F1',
  'Test F1',
  'Precision',
  'Recall',
  'ROC-AUC',
  'Average precision',
];

async function readPredictions(path: string): Promise<Prediction[]> {
  const { columns, rows } = await openTable(path);
  const predictions: Prediction[] = [];
  for await (const { cells } of rows) {
    const [label, probability] = ['label', 'probability'].map((name) => Number(cells[columns.indexOf(name)]));
    predictions.push({ label: label ? 1 : 0, probability });
  }
  return predictions;
}

async function cellsOf({ calibrated, predictions }: Run): Promise<string[]> {
  if (!existsSync(predictions)) return COLUMNS.map((column) => (column === 'Test F1' ? NO_RESULT : ''));
  const { threshold, training, scores: onDev } = (await peekModel(calibrated)).manifest;
  const answers = await readPredictions(predictions);
  const { f1, precision, recall, rocAuc, averagePrecision } = scores(answers, threshold);
  return [
    count(training.data.findLast(({ use }) => use === 'weights')?.pairs ?? 0),
    fraction(Object.values(onDev)[0].f1),
    `${fraction(f1)} (${bootstrapIntervals(answers, threshold).f1?.map(fraction).join(' to ')})`,
    ...[precision, recall, rocAuc, averagePrecision].map(fraction),
  ];
}

/** Writes the table of the README beside this file, and gives it. */
export async function writeFigures(runs: Run[]): Promise<string> {
  const assin = table(
    ['', ...COLUMNS],
    await Promise.all(runs.map(async (run) => [run.title, ...(await cellsOf(run))])),
  );
  const page = packagePath('tools', 'reproductions', 'assin', 'README.md');
  await writeFile(page, await filledPage(page, { assin }));
  return assin;
}
