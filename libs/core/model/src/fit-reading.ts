// Fits how a pair's stretches are weighed together, and what its conflicts cost.
import { fitLogistic } from '@samesay/math';
import { PRIOR_STRENGTH } from './fit-stages';
import type { Manifest, StretchWeights } from './manifest';
import {
  STRETCH_TERMS,
  factorOf,
  faultsOf,
  softMinimum,
  stretchTerms,
  wordingProbability,
  type Fault,
  type Reading,
} from './reading';

export interface LabelledReading {
  reading: Reading;
  label: 0 | 1;
  /** Its weight in a fit; 1 by default. */
  weight?: number;
}

const NAMES = [...STRETCH_TERMS, 'bias'] as const;
const ROUNDS = 20;
const FACTORS: number[] = Array.from({ length: 100 }, (_, step) => (step + 1) / 100);
// Fewer pairs that are the same in spite of a fault may be slips of the labeller's.
const PAIRS_TO_TEACH = 5;
/** The most that a fault which still counts leaves of the threshold. */
const VETO_SHARE = 0.9;
/** A fault with this factor is as good as overlooked. */
export const TAUGHT = 0.9;

/** Each round is a logistic fit with the stretches' shares held still. */
export function fitStretches(model: Manifest, readings: LabelledReading[]): Manifest {
  if (readings.length === 0) return model;
  const terms = readings.map(({ reading }) => stretchTerms(model, reading.stretches));
  const labels = readings.map(({ label }) => label);
  const pairWeights = readings.map(({ weight }) => weight ?? 1);
  const prior = NAMES.map((name) => model.stretches.weights[name]);
  let { weights } = model.stretches;
  for (let round = 0; round < ROUNDS; round++) {
    const now = weights;
    const minima = terms.map((stretches) => softMinimum(now, stretches));
    const features = terms.map((stretches, pair) =>
      STRETCH_TERMS.map((_, term) => stretches.reduce((sum, row, at) => sum + minima[pair].shares[at] * row[term], 0)),
    );
    const offsets = minima.map(({ logOdds }, pair) =>
      STRETCH_TERMS.reduce((rest, name, term) => rest - now[name] * features[pair][term], logOdds - now.bias),
    );
    const fitted = fitLogistic(features, labels, { offsets, weights: pairWeights, prior, strength: PRIOR_STRENGTH });
    // Half a step, since the shares move with the weights.
    weights = Object.fromEntries(NAMES.map((name, term) => [name, (now[name] + fitted[term]) / 2])) as StretchWeights;
  }
  return { ...model, stretches: { ...model.stretches, weights } };
}

/**
 * The likeliest factor for each kind of fault, from the pairs that have it. It stays under the threshold unless
 * enough labels say that the kind does not matter; with `isStrict` it always does.
 */
export function fitFactors(model: Manifest, readings: LabelledReading[], isStrict: boolean = false): Manifest {
  const { literals } = model;
  if (!literals) return model;
  const fitted = (Object.entries(literals.factors) as [Fault, number][]).map(([fault, before]) => {
    const withFactor = (factor: number): Manifest => ({
      ...model,
      literals: { ...literals, factors: { ...literals.factors, [fault]: factor } },
    });
    const pairs = readings
      .filter(({ reading }) => faultsOf(reading).includes(fault))
      .map(({ reading, ...labelled }) => ({
        ...labelled,
        // As if it had no other, since only the lowest factor counts, and two kinds may always come together.
        reading: { ...reading, conflicts: fault === 'order' ? [] : [fault], hasMove: fault === 'order' },
        wording: wordingProbability(model, reading),
      }));
    const lossAt = (factor: number): number => {
      const candidate = withFactor(factor);
      let loss = PRIOR_STRENGTH * (factor - before) ** 2;
      for (const { reading, label, wording, weight = 1 } of pairs) {
        const probability = factorOf(candidate, reading) * wording;
        loss -= weight * Math.log(label ? probability : 1 - probability);
      }
      return loss;
    };
    const isTaught = pairs.filter(({ label }) => label === 1).length >= PAIRS_TO_TEACH || before >= TAUGHT;
    const most = isTaught && !isStrict ? 1 : VETO_SHARE * model.threshold;
    const candidates = [before, ...FACTORS].map((factor) => Math.min(factor, most));
    const losses = candidates.map(lossAt);
    return [fault, candidates[losses.indexOf(Math.min(...losses))]];
  });
  return { ...model, literals: { ...literals, factors: Object.fromEntries(fitted) as typeof literals.factors } };
}
