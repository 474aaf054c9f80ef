// How well probabilities fit labels: the figures at a threshold, those of the ranking, and calibration.
export interface Prediction {
  label: 0 | 1;
  probability: number;
  /** How many pairs it stands for; 1 by default. */
  weight?: number;
}

/** The positives and negatives at each distinct probability, highest first. Every figure is one pass over this. */
export interface Tally {
  probabilities: Float64Array;
  positives: Float64Array;
  negatives: Float64Array;
}

/** Sorts once, and gives a function that tallies any draw of the rows, by index, without sorting again. */
export function tallier(predictions: readonly Prediction[]): (rows: Uint32Array) => Tally {
  const probabilities = Float64Array.from(new Set(predictions.map(({ probability }) => probability)))
    .sort()
    .reverse();
  const levelOf = new Map(Array.from(probabilities, (probability, level) => [probability, level]));
  const levels = Uint32Array.from(predictions, ({ probability }) => levelOf.get(probability) ?? 0);
  const labels = Uint8Array.from(predictions, ({ label }) => label);
  const weights = Float64Array.from(predictions, ({ weight = 1 }) => weight);
  return (rows) => {
    const positives = new Float64Array(probabilities.length);
    const negatives = new Float64Array(probabilities.length);
    for (const row of rows) {
      positives[levels[row]] += weights[row] * labels[row];
      negatives[levels[row]] += weights[row] * (1 - labels[row]);
    }
    return { probabilities, positives, negatives };
  };
}

function tally(predictions: readonly Prediction[]): Tally {
  return tallier(predictions)(Uint32Array.from(predictions.keys()));
}

function ratio(part: number, whole: number): number | null {
  return whole === 0 ? null : part / whole;
}

export const FIGURES = [
  'accuracy',
  'f1',
  'precision',
  'recall',
  'rocAuc',
  'averagePrecision',
  'calibrationError',
] as const;

export type Figure = (typeof FIGURES)[number];

/** A figure that the data leaves undefined, such as ROC-AUC with one class, is null. */
export interface Scores extends Record<Figure, number | null> {
  pairs: number;
}

export interface Confusion {
  truePositives: number;
  falsePositives: number;
  falseNegatives: number;
  trueNegatives: number;
}

/** A verdict is positive when its probability is at least the threshold. */
export function confusion(predictions: readonly Prediction[], threshold: number): Confusion {
  return confusionOf(tally(predictions), threshold);
}

export function scores(predictions: readonly Prediction[], threshold: number): Scores {
  return scoresOf(tally(predictions), threshold);
}

export function scoresOf(counts: Tally, threshold: number): Scores {
  const { truePositives, falsePositives, falseNegatives, trueNegatives } = confusionOf(counts, threshold);
  const pairs = truePositives + falsePositives + falseNegatives + trueNegatives;
  return {
    pairs,
    accuracy: ratio(truePositives + trueNegatives, pairs),
    f1: ratio(2 * truePositives, 2 * truePositives + falsePositives + falseNegatives),
    precision: ratio(truePositives, truePositives + falsePositives),
    recall: ratio(truePositives, truePositives + falseNegatives),
    rocAuc: rocAucOf(counts),
    averagePrecision: averagePrecisionOf(counts),
    calibrationError: calibrationErrorOf(counts),
  };
}

function confusionOf({ probabilities, positives, negatives }: Tally, threshold: number): Confusion {
  const cells = { truePositives: 0, falsePositives: 0, falseNegatives: 0, trueNegatives: 0 };
  for (let level = 0; level < probabilities.length; level++) {
    if (probabilities[level] >= threshold) {
      cells.truePositives += positives[level];
      cells.falsePositives += negatives[level];
    } else {
      cells.falseNegatives += positives[level];
      cells.trueNegatives += negatives[level];
    }
  }
  return cells;
}

interface PrecisionRecallPoint {
  threshold: number;
  precision: number;
  recall: number;
}

/** The chance that a positive outranks a negative, a tie counting half. Null without both classes. */
export function rocAuc(predictions: readonly Prediction[]): number | null {
  return rocAucOf(tally(predictions));
}

export function rocAucOf({ positives, negatives }: Tally): number | null {
  let [positivesAbove, negativesSeen, wins] = [0, 0, 0];
  for (let level = 0; level < positives.length; level++) {
    wins += negatives[level] * (positivesAbove + positives[level] / 2);
    positivesAbove += positives[level];
    negativesSeen += negatives[level];
  }
  return ratio(wins, positivesAbove * negativesSeen);
}

/** The mean precision at each positive, with no interpolation. Null without a positive. */
function averagePrecisionOf({ positives, negatives }: Tally): number | null {
  let [found, seen, sum] = [0, 0, 0];
  for (let level = 0; level < positives.length; level++) {
    found += positives[level];
    seen += positives[level] + negatives[level];
    if (positives[level] > 0) sum += (positives[level] * found) / seen;
  }
  return ratio(sum, found);
}

/** One point for each distinct probability, highest threshold first. Empty without a positive. */
export function precisionRecallCurve(predictions: readonly Prediction[]): PrecisionRecallPoint[] {
  const { probabilities, positives, negatives } = tally(predictions);
  const total = positives.reduce((sum, count) => sum + count, 0);
  if (total === 0) return [];
  let [found, seen] = [0, 0];
  return Array.from(probabilities, (threshold, level) => {
    found += positives[level];
    seen += positives[level] + negatives[level];
    return { threshold, precision: found / seen, recall: found / total };
  });
}

const BINS = 10;

interface ReliabilityBin {
  low: number;
  high: number;
  pairs: number;
  meanProbability: number;
  /** The share of the bin's pairs that are labelled 1. */
  positiveRate: number;
}

/** Those of ten equal-width bins that hold a pair, lowest first. */
export function reliabilityBins(predictions: readonly Prediction[]): ReliabilityBin[] {
  return binsOf(tally(predictions));
}

/** Expected calibration error: the mean gap between a bin's probability and its positive rate, weighted by size. */
function calibrationErrorOf(counts: Tally): number | null {
  let [gap, total] = [0, 0];
  for (const { pairs, meanProbability, positiveRate } of binsOf(counts)) {
    gap += pairs * Math.abs(meanProbability - positiveRate);
    total += pairs;
  }
  return ratio(gap, total);
}

function binsOf({ probabilities, positives, negatives }: Tally): ReliabilityBin[] {
  const sums = Array.from({ length: BINS }, () => ({ pairs: 0, probability: 0, positives: 0 }));
  for (let level = 0; level < probabilities.length; level++) {
    const sum = sums[Math.max(0, Math.min(BINS - 1, Math.floor(probabilities[level] * BINS)))];
    const pairs = positives[level] + negatives[level];
    sum.pairs += pairs;
    sum.probability += pairs * probabilities[level];
    sum.positives += positives[level];
  }
  return sums
    .map((sum, bin) => ({
      low: bin / BINS,
      high: (bin + 1) / BINS,
      pairs: sum.pairs,
      meanProbability: sum.probability / sum.pairs,
      positiveRate: sum.positives / sum.pairs,
    }))
    .filter(({ pairs }) => pairs > 0);
}
