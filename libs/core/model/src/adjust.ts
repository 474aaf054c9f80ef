// Adjusts a model that is calibrated already. A few hundred labels settle three numbers well, and a stage's nine badly.
import { fitLogistic, logit } from '@samesay/math';
import type { LabelledReading } from './fit-reading';
import { PRIOR_STRENGTH, type LabelledStretch } from './fit-stages';
import type { Adjustment, Manifest, Stage } from './manifest';
import { combinedProbability } from './reading';
import { stageLogOdds, stageWeights, termsOf, withWeights } from './stages';

interface Example {
  logOdds: number;
  cosine: number;
  label: 0 | 1;
  weight?: number;
}

// In these units, one pull towards no change suits all three numbers.
const LOG_ODDS_UNIT = 3;
const COSINE_UNIT = 0.1;
const TYPICAL_COSINE = 0.8;
/** Labels may hold no negation or swap. What the model is sure of in those must still count, and never the other way. */
const LEAST_SCALE = 0.25;

/** Of examples whose cosine is centred. Neither the model's reading nor the cosine may come to speak against a pair. */
function fitAdjustment(examples: Example[], fixed: Partial<Adjustment> = {}): Adjustment {
  const features = examples.map(({ logOdds, cosine }) => [
    fixed.scale === undefined ? logOdds / LOG_ODDS_UNIT : 0,
    fixed.cosineWeight === undefined ? cosine / COSINE_UNIT : 0,
  ]);
  const [byLogOdds, byCosine, bias] = fitLogistic(
    features,
    examples.map(({ label }) => label),
    {
      offsets: examples.map(({ logOdds }) => (fixed.scale ?? 1) * logOdds),
      weights: examples.map(({ weight = 1 }) => weight),
      strength: PRIOR_STRENGTH,
    },
  );
  const fitted = { scale: 1 + byLogOdds / LOG_ODDS_UNIT, cosineWeight: byCosine / COSINE_UNIT, bias, ...fixed };
  if (fitted.scale < LEAST_SCALE) return fitAdjustment(examples, { ...fixed, scale: LEAST_SCALE });
  return fitted.cosineWeight < 0 ? fitAdjustment(examples, { ...fixed, cosineWeight: 0 }) : fitted;
}

// With `wording`, the cosine's term is centred already.
const centreOf = (stage: Stage): number => (stage.wording ? 0 : TYPICAL_COSINE);

/** Every stage changes alike, so that the earlier ones still answer for the last, whichever stages there are. */
export function adjustStages(stages: Stage[], stretches: LabelledStretch[]): Stage[] {
  const last = stages[stages.length - 1];
  const examples = stretches.map(({ signals, ...labelled }) => ({
    ...labelled,
    logOdds: stageLogOdds(last, signals),
    cosine: termsOf(last, signals)[1] - centreOf(last),
  }));
  // A model with no vectors stage is the paper's, and never reads the cosine.
  const { scale, cosineWeight, bias } = fitAdjustment(
    examples,
    stages[0].name === 'vectors' ? {} : { cosineWeight: 0 },
  );
  return stages.map((stage) => {
    const weights = stageWeights(stage).map((weight, term) => scale * weight + (term === 1 ? cosineWeight : 0));
    return withWeights(stage, weights, scale * stage.bias + bias - cosineWeight * centreOf(stage));
  });
}

/** For pairs that differ in several stretches, which the cosine of the whole texts may judge better than their parts. */
export function adjustStretches(model: Manifest, readings: LabelledReading[]): Manifest {
  if (readings.length === 0) return model;
  const unadjusted = { ...model, stretches: { ...model.stretches, adjustment: undefined } };
  const examples = readings.map(({ reading, ...labelled }) => ({
    ...labelled,
    logOdds: logit(combinedProbability(unadjusted, reading)),
    cosine: (reading.cosine ?? TYPICAL_COSINE) - TYPICAL_COSINE,
  }));
  const { scale, cosineWeight, bias } = fitAdjustment(examples);
  const adjustment = { scale, cosineWeight, bias: bias - cosineWeight * TYPICAL_COSINE };
  return { ...model, stretches: { ...model.stretches, adjustment } };
}
