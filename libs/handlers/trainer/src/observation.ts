import { openEmbedded } from '@samesay/client';
import { SamesayError } from '@samesay/errors';
import { compareEach, type Gateway } from '@samesay/handlers-gateway';
import { scores, type Scores } from '@samesay/metrics';
import {
  ModelCatalog,
  calibrateStages,
  exitProbability,
  type Manifest,
  type Model,
  type Observation,
  type CalibrationGoal,
} from '@samesay/models';
import { CompareOptions } from '@samesay/proto';
import type { LabelledPair } from '@samesay/text';
import type { Workshop } from './planning';

export type WeightedPair = LabelledPair & { weight?: number };

/** A pair's way through every stage. */
export interface Observed extends Observation {
  probability: number;
  /** Identical texts, and sentences that the parser skips, stop short of the last stage. */
  complete: boolean;
}

export interface Observer {
  gateway: Gateway;
  model: string;
  manifest: Manifest;
}

/** Runs the pairs with no early exit. A pair that the gateway refuses is left out, with a note. */
export async function observe(
  { gateway, model, manifest }: Observer,
  pairs: WeightedPair[],
  phase: string,
  workshop: Omit<Workshop, 'parser'>,
): Promise<Observed[]> {
  const options = CompareOptions.create({ model, full: true });
  const lastSignal = manifest.pair ? (manifest.pair.syntax ? 'syntaxMargin' : 'encoderMargin') : 'cosine';
  const observed: Observed[] = [];
  const refusals: string[] = [];
  for await (const [{ label, weight }, { verdict, failure }] of compareEach(
    gateway,
    pairs,
    ({ a, b }) => ({ a, b }),
    options,
    workshop,
  )) {
    const signals = verdict?.signals ?? {};
    const complete = signals[lastSignal] !== undefined;
    if (verdict) observed.push({ label, weight, signals, complete, probability: verdict.probability });
    else refusals.push(failure?.message ?? '');
    workshop.onProgress({ phase, done: observed.length + refusals.length, total: pairs.length });
  }
  if (observed.length === 0)
    throw new SamesayError('invalid-input', `No pair could be compared. The first: ${refusals[0]}`);
  if (refusals.length > 0)
    workshop.onNote(`Pairs left out since they could not be compared: ${refusals.length}. The first: ${refusals[0]}`);
  return observed;
}

/** As `observe`, on the path that will serve the model. */
export async function observeModel(
  model: Model,
  pairs: WeightedPair[],
  phase: string,
  workshop: Workshop,
): Promise<Observed[]> {
  const embedded = openEmbedded(new ModelCatalog(new Map([[model.hash, model.folder]])), { parser: workshop.parser });
  return observe(
    { gateway: embedded.gateway, model: model.hash, manifest: model.manifest },
    pairs,
    phase,
    workshop,
  ).finally(embedded.close);
}

/** The scores that the pairs would get with the manifest's calibration, exits and threshold. */
export function scoresUnder({ stages, threshold }: Manifest, observed: Observed[]): Scores {
  const predictions = observed.map(({ label, signals, complete, probability }) => ({
    label,
    probability: complete ? exitProbability(stages, signals) : probability,
  }));
  return scores(predictions, threshold);
}

export function recalibrate(manifest: Manifest, observed: Observed[], goal: CalibrationGoal): Manifest {
  const complete = observed.filter(({ complete }) => complete);
  if (new Set(complete.map(({ label }) => label)).size < 2) return manifest;
  return { ...manifest, ...calibrateStages(manifest.stages, complete, goal) };
}
