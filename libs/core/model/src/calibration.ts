// Fits a model's threshold and early exits, and with them all else that turns its signals into a verdict.
import { precisionRecallCurve, type Prediction } from '@samesay/math';
import { SamesayError } from '@samesay/system';
import { adjustStages, adjustStretches } from './adjust';
import { fitFactors, fitStretches, TAUGHT, type LabelledReading } from './fit-reading';
import { fitStages, type LabelledStretch } from './fit-stages';
import type { Manifest, Stage } from './manifest';
import { factorOf, isOneStretch, readingProbability } from './reading';
import { exitProbability, nextStage, overlapOf, stageProbability, withoutExit, type Signals } from './stages';

export interface ThresholdGoal {
  maximise?: 'accuracy' | 'f1';
  minPrecision?: number;
}

/** The threshold that meets the goal. Calibrated probabilities are most often right when cut at 0.5. */
export function chooseThreshold(predictions: Prediction[], { maximise, minPrecision }: ThresholdGoal): number {
  if (minPrecision === undefined && maximise !== 'f1') return 0.5;
  const curve = precisionRecallCurve(predictions);
  const allowed = curve.filter(({ precision }) => precision >= (minPrecision ?? 0));
  if (allowed.length === 0) {
    const best = Math.max(...curve.map(({ precision }) => precision));
    throw new SamesayError(
      'invalid-input',
      `No threshold reaches a precision of ${minPrecision} on these pairs; the best is ${best.toFixed(3)}. Lower \`minPrecision\`, or train a model.`,
    );
  }
  const worth = ({ precision, recall }: (typeof curve)[number]): number =>
    maximise === 'f1' ? (precision * recall) / (precision + recall || 1) : recall;
  const [best] = allowed.toSorted((x, y) => worth(y) - worth(x) || y.threshold - x.threshold);
  // Halfway to the highest pair that is turned down, since a new paraphrase may score just under these.
  return (best.threshold + (curve[curve.indexOf(best) + 1] ?? best).threshold) / 2;
}

// The exits may change 1% of verdicts. The fit allows less, since new pairs differ from those it saw.
const CHANGES_AT_OWN_THRESHOLD = 0.002;
const CHANGES_AT_ANY_THRESHOLD = 0.007;
const THRESHOLDS: number[] = Array.from({ length: 19 }, (_, index) => (index + 1) / 20);
// However the sample fell, a probability this near the threshold goes on.
const LEAST_DOUBT = 0.01;
const UNRELATED_BELOW: number[] = [0.001, 0.002, 0.005, 0.01, 0.02, 0.03];
// Fewer cannot show that a change is rare.
const LEAST_PAIRS = 100;
const BAND_STEP = 0.01;
// A large model disagrees with some verdicts however sure they are, and costs twenty times as much.
const MOST_TO_LARGE = 1 / 3;
const NEAR_COPY_OVERLAP = 0.8;

/** Bands for a stage, from the one that lets most pairs out. */
function candidateBands(name: Stage['name'], threshold: number): [number, number][] {
  if (name === 'vectors')
    return UNRELATED_BELOW.filter((below) => below < threshold / 2)
      .map((below): [number, number] => [below, 1])
      .reverse();
  return Array.from({ length: 1 / BAND_STEP }, (_, step) => {
    const reach = LEAST_DOUBT + step * BAND_STEP;
    return [Math.max(threshold - reach, 0), Math.min(threshold + reach, 1)];
  });
}

/** A small model is sure of nearly all near copies, right or wrong. So the least sure of those go on too. */
function withNearCopyExits(stage: Stage, pairs: Signals[], threshold: number): Stage {
  const reaches = pairs
    .filter((signals) => overlapOf(signals) >= NEAR_COPY_OVERLAP)
    .map((signals) => Math.abs(stageProbability(stage, signals) - threshold))
    .sort((x, y) => x - y);
  if (reaches.length < LEAST_PAIRS) return stage;
  const reach = reaches[Math.floor(MOST_TO_LARGE * reaches.length)];
  const exitBelow = Math.min(Math.max(threshold - reach, 0), stage.exitBelow);
  const exitAbove = Math.max(Math.min(threshold + reach, 1), stage.exitAbove);
  return { ...stage, nearCopies: { overlap: NEAR_COPY_OVERLAP, exitBelow, exitAbove } };
}

/**
 * Gives each stage but the last the narrowest band under which the exits change few verdicts, at the model's
 * threshold and at any other that a caller may pass. The bands are stored, so no probability depends on a threshold.
 * Before a large stage the band is the widest that lets most pairs out.
 */
function fitExits(stages: Stage[], pairs: Signals[], threshold: number): Stage[] {
  let fitted = stages.map(withoutExit);
  if (pairs.length < LEAST_PAIRS) return fitted;
  let whole = pairs.map((signals) => exitProbability(fitted, signals));
  const isSafe = (candidate: Stage[]): boolean => {
    const early = pairs.map((signals) => exitProbability(candidate, signals));
    const changed = (cut: number): number =>
      early.filter((probability, pair) => probability >= cut !== whole[pair] >= cut).length / pairs.length;
    return (
      changed(threshold) <= CHANGES_AT_OWN_THRESHOLD &&
      THRESHOLDS.every((cut) => changed(cut) <= CHANGES_AT_ANY_THRESHOLD)
    );
  };
  const sparesLarge = (candidate: Stage[]): boolean =>
    pairs.filter((signals) => nextStage(candidate, signals).name === 'large').length <= MOST_TO_LARGE * pairs.length;
  // Later stages first: sparing the parser is worth more than sparing the encoder on unrelated pairs.
  for (let index = fitted.length - 2; index >= 0; index--) {
    const candidates = candidateBands(fitted[index].name, threshold).map(([exitBelow, exitAbove]) =>
      fitted.with(index, { ...fitted[index], exitBelow, exitAbove }),
    );
    if (fitted[index + 1].name === 'large') {
      fitted = candidates.findLast(sparesLarge) ?? candidates[0];
      fitted = fitted.with(index, withNearCopyExits(fitted[index], pairs, threshold));
      whole = pairs.map((signals) => exitProbability(fitted, signals));
    } else {
      fitted = candidates.find(isSafe) ?? fitted;
    }
  }
  return fitted;
}

export interface CalibrationGoal extends ThresholdGoal {
  /** The stages were fitted to these weights before, so labels that are not many only adjust them. */
  wasCalibrated?: boolean;
  /** A conflict stays a veto, whatever the labels say. */
  isStrict?: boolean;
}

// With fewer labels, refitting every weight of a stage did worse than adjusting it.
const PAIRS_TO_REFIT = 1000;

const hasBothLabels = (pairs: { label: number }[]): boolean => new Set(pairs.map(({ label }) => label)).size > 1;

/** Refits all that turns a model's signals into a verdict. Each reading must have gone through every stage. */
export function calibrate(manifest: Manifest, readings: LabelledReading[], goal: CalibrationGoal = {}): Manifest {
  let model = fitFactors(manifest, readings, goal.isStrict);
  // A pair that differs by a conflict tells nothing of how its wording should be read.
  const worded = readings.filter(({ reading }) => reading.stretches.length > 0 && factorOf(model, reading) >= TAUGHT);
  const single = worded
    .filter(({ reading }) => isOneStretch(reading.stretches))
    .map(({ reading, ...labelled }): LabelledStretch => ({ ...labelled, signals: reading.stretches[0] }));
  if (hasBothLabels(single)) {
    const fit = goal.wasCalibrated && single.length < PAIRS_TO_REFIT ? adjustStages : fitStages;
    model = { ...model, stages: fit(model.stages, single).map(withoutExit) };
  }
  const several = worded.filter(({ reading }) => !isOneStretch(reading.stretches));
  const unadjusted = { ...model, stretches: { ...model.stretches, adjustment: undefined } };
  model = goal.wasCalibrated ? adjustStretches(model, several) : fitStretches(unadjusted, several);

  const predictions = readings.map(({ label, weight, reading }) => ({
    label,
    weight,
    probability: readingProbability(model, reading),
  }));
  const threshold = chooseThreshold(predictions, goal);
  // A model with no vectors stage is the paper's, and takes no exits.
  const takesExits = model.stages[0].name === 'vectors' && hasBothLabels(single);
  const signals = single.map((stretch) => stretch.signals);
  const stages = takesExits ? fitExits(model.stages, signals, threshold) : model.stages;
  return fitFactors({ ...model, stages, threshold }, readings, goal.isStrict);
}
