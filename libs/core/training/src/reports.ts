// What `calibrate` and `train` tell of their work.
import type { Scores } from '@samesay/math';
import type { RequestedSettings } from './settings';

/** Of the labelled pairs that a model calls the same. */
export interface PrecisionBound {
  merges: number;
  wrongMerges: number;
  /** At 95% confidence, its precision on such pairs is at least this. */
  leastPrecision: number;
}

export interface Validation extends Record<'before' | 'after', PrecisionBound> {
  /** Whether the new model is clearly better, by the goal, than the one that it came from. */
  isRecommended: boolean;
  minPrecision?: number;
}

/** With `validation`, `after` is cross-validated. Without it, it is on the pairs that set the calibration. */
export interface ModelReport {
  modelHash: string;
  threshold: number;
  before: Scores;
  after: Scores;
  validation?: Validation;
}

export interface CandidateScores extends Record<'accuracy' | 'f1' | 'rocAuc', { mean: number; deviation: number }> {
  settings: RequestedSettings;
  folds: Scores[];
}

export interface TrainingReport extends ModelReport {
  trainPairs: number;
  devPairs: number;
  steps: number;
  bestStep: number;
  crossValidation?: CandidateScores[];
}

/** Rounded up, since it is a bound. */
const inHundred = (precision: number): string => `${Math.ceil(1000 * (1 - precision) - 1e-6) / 10} in 100`;

/** What the labels show of a model's wrong merges, and how far that is from what was asked for. */
export function describeBound({ merges, wrongMerges, leastPrecision }: PrecisionBound, minPrecision?: number): string {
  if (merges === 0) return 'It called none of these pairs the same, so they say nothing of its wrong merges.';
  const seen = `It called ${merges} of these pairs the same, ${wrongMerges} wrongly.`;
  const bound = `${seen} On pairs like these, expect at most ${inHundred(leastPrecision)} merges to be wrong, at 95% confidence.`;
  if (minPrecision === undefined || leastPrecision >= minPrecision) return bound;
  if (minPrecision === 1) return `${bound} No number of labels can show that there will be none.`;
  const needed = Math.ceil(Math.log(0.05) / Math.log(minPrecision));
  return `${bound} To show ${inHundred(minPrecision)} takes at least ${needed} merges, with none wrong.`;
}
