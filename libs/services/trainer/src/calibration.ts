import { basename, resolve } from 'node:path';
import { compareEach, Flag, type Comparer } from '@samesay/compare';
import { mean, scores, type Scores } from '@samesay/math';
import {
  calibrate,
  checkDestination,
  hasSignal,
  isOneStretch,
  ModelCatalog,
  readingProbability,
  writeModel,
  type CalibrationGoal,
  type LabelledReading,
  type Manifest,
  type Model,
  type Reading,
  type ThresholdGoal,
} from '@samesay/model';
import { CompareOptions } from '@samesay/proto';
import { SamesayError } from '@samesay/system';
import type { LabelledPair } from '@samesay/text';
import { type ModelReport, validateFit, type Classifier } from '@samesay/training';
import { type Reporter, type TrainerDependencies, usablePairs, USERS_TERMS, type Labels } from './inputs';

export type WeightedPair = LabelledPair & { weight?: number };

export interface ScoredPair extends Omit<LabelledReading, 'reading'> {
  probability: number;
  /** Absent for equal texts, and for a sentence that the parser skips, which stop short of the last stage. */
  reading?: Reading;
}

/** Runs the pairs with no early exit. A pair that the comparer refuses is left out, with a note. */
async function scorePairs(
  comparer: Comparer,
  { hash, manifest }: Model,
  pairs: WeightedPair[],
  phase: string,
  reporter: Reporter,
): Promise<ScoredPair[]> {
  const options = CompareOptions.create({ model: hash, full: true });
  const [last] = manifest.stages.slice(-1);
  const isComplete = ({ stretches }: Reading): boolean => !isOneStretch(stretches) || hasSignal(last, stretches[0]);
  const scored: ScoredPair[] = [];
  const refusals: string[] = [];
  const outcomes = compareEach(comparer, pairs, ({ a, b }) => ({ a, b }), options, reporter);
  for await (const [{ label, weight }, { verdict, failure }] of outcomes) {
    const reading = verdict?.reading && isComplete(verdict.reading) ? verdict.reading : undefined;
    if (verdict?.flags.includes(Flag.NOT_ENGLISH)) refusals.push('It is not in English. Use `model` multilingual.');
    else if (verdict) scored.push({ label, weight, reading, probability: verdict.probability });
    else refusals.push(failure?.message ?? '');
    reporter.onProgress({ phase, done: scored.length + refusals.length, total: pairs.length });
  }
  if (scored.length === 0)
    throw new SamesayError('invalid-input', `No pair could be compared. The first: ${refusals[0]}`);
  if (refusals.length > 0)
    reporter.onNote(`Pairs left out since they could not be compared: ${refusals.length}. The first: ${refusals[0]}`);
  return scored;
}

/** As `scorePairs`, on the path that will serve the model. */
export async function scoreWithModel(
  model: Model,
  pairs: WeightedPair[],
  phase: string,
  dependencies: TrainerDependencies,
): Promise<ScoredPair[]> {
  const catalog = new ModelCatalog(new Map([[model.hash, model.folder]]));
  const { comparer, close } = dependencies.openComparer(catalog, { parser: dependencies.parser });
  return scorePairs(comparer, model, pairs, phase, dependencies).finally(close);
}

function classifierOf(manifest: Manifest): Classifier<ScoredPair> {
  return {
    threshold: manifest.threshold,
    probabilityOf: ({ reading, probability }) => (reading ? readingProbability(manifest, reading) : probability),
  };
}

/** The scores that the pairs would get with the manifest's calibration, exits and threshold. */
export function scoresUnder(manifest: Manifest, scored: ScoredPair[]): Scores {
  const { probabilityOf } = classifierOf(manifest);
  const predictions = scored.map((pair) => ({ label: pair.label, probability: probabilityOf(pair) }));
  return scores(predictions, manifest.threshold);
}

export function readingsOf(scored: ScoredPair[]): LabelledReading[] {
  return scored.flatMap(({ label, weight, reading }) => (reading ? [{ label, weight, reading }] : []));
}

export function recalibrate(manifest: Manifest, scored: ScoredPair[], goal: CalibrationGoal): Manifest {
  const complete = readingsOf(scored);
  return new Set(complete.map(({ label }) => label)).size < 2 ? manifest : calibrate(manifest, complete, goal);
}

/** The manifest as calibrated on a user's labels, and how such a calibration does on labels that it has not seen. */
export function fitToLabels(
  manifest: Manifest,
  given: ScoredPair[],
  { maximise, minPrecision }: ThresholdGoal,
): ReturnType<typeof validateFit> & { calibrated: Manifest } {
  // Weights say how the pairs stand to each other. Large ones must not pass for many labels.
  const meanWeight = mean(given.map(({ weight = 1 }) => weight));
  const scored = given.map((pair) => ({ ...pair, weight: (pair.weight ?? 1) / meanWeight }));
  const wasCalibrated = manifest.training.data.some(({ use }) => use === 'calibration');
  const goal = { maximise, minPrecision, wasCalibrated };
  const fit = (pairs: ScoredPair[]): Manifest => recalibrate(manifest, pairs, goal);
  const calibrated = fit(scored);
  return { calibrated, ...validateFit(scored, classifierOf(manifest), (pairs) => classifierOf(fit(pairs)), goal) };
}

interface CalibrationRequest {
  model: Model;
  labels: Labels;
  conflicts: 'refuse' | 'drop';
  goal: ThresholdGoal;
  out: string;
}

const LEAST_PAIRS = 20;

/** Writes the model again with a calibration, exit bands and a threshold that suit the labels. */
export async function calibrateModel(
  { model, labels, conflicts, goal, out }: CalibrationRequest,
  comparer: Comparer,
  reporter: Reporter,
): Promise<ModelReport> {
  const sampled = labels.pairs.filter(({ weight }) => weight !== 0);
  if (sampled.length < labels.pairs.length)
    reporter.onNote(`Pairs left out for a sample_weight of 0: ${labels.pairs.length - sampled.length}.`);
  const pairs = usablePairs({ ...labels, pairs: sampled }, conflicts, LEAST_PAIRS, reporter.onNote);
  await checkDestination(out);
  const { manifest } = model;
  const scored = await scorePairs(comparer, model, pairs, 'Comparing', reporter);
  const { calibrated, ...report } = fitToLabels(manifest, scored, goal);
  const name = basename(labels.name);
  const data = [
    ...manifest.training.data.filter(({ use }) => use === 'weights'),
    { name, pairs: scored.length, terms: USERS_TERMS, use: 'calibration' as const },
  ];
  const training = { ...manifest.training, data };
  const changes = { name: basename(resolve(out)), training, scores: { [name]: { ...report.after } } };
  const written = await writeModel(out, { ...calibrated, ...changes }, model.weightsPath);
  return { modelHash: written.hash, threshold: calibrated.threshold, ...report };
}
