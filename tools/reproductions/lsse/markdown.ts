import { NO_RESULT } from '../page-blocks';
import type { Result } from './results';

export type Figure = 'accuracy' | 'f1';

/** A corpus's text, with no character left that Markdown would act on. */
export const quoted = (text: string): string => text.replace(/\s+/g, ' ').replace(/[\\`*_[\]<>|&~$]/g, '\\$&');

export const percent = (share: number): string => (100 * share).toFixed(1);

const mean = (values: number[]): number => values.reduce((sum, value) => sum + value) / values.length;

/** The mean over the seeds, and the mean ends of their intervals. */
export function summarise(results: Result[], figure: Figure): Record<'value' | 'low' | 'high', number> {
  const end = (side: 0 | 1): number => mean(results.map(({ intervals }) => intervals[figure]?.[side] ?? NaN));
  return { value: mean(results.map(({ scores }) => scores[figure] ?? 0)), low: end(0), high: end(1) };
}

export const SCORE_COLUMNS: string[] = ['Training pairs', 'Seeds', 'Accuracy', 'F1'];

/** The cells of `SCORE_COLUMNS`. */
export function scoreCells(results: Result[] = []): string[] {
  if (results.length === 0) return ['', '0', NO_RESULT, NO_RESULT];
  const cell = (figure: Figure): string => {
    const { value, low, high } = summarise(results, figure);
    const squares = results.map(({ scores }) => ((scores[figure] ?? 0) - value) ** 2);
    const spread = results.length > 1 && Math.sqrt((mean(squares) * results.length) / (results.length - 1));
    return `${percent(value)}${spread === false ? '' : ` ± ${percent(spread)}`} (${percent(low)} to ${percent(high)})`;
  };
  const pairs = Math.round(mean(results.map(({ trainPairs }) => trainPairs)));
  return [pairs.toLocaleString('en-US'), String(results.length), cell('accuracy'), cell('f1')];
}
