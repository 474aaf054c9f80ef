import { fitLogistic } from '@samesay/math';
import type { Stage } from './manifest';
import { stageProbability, termsOf, stageWeights, withWeights, type Signals } from './stages';

/** A labelled stretch that went through every stage. */
export interface LabelledStretch {
  signals: Signals;
  label: 0 | 1;
  /** Its weight in the fit; 1 by default. */
  weight?: number;
}

// The cosine spans about a tenth of a margin's range. In these units one pull towards the prior suits both.
const COSINE_SCALE = 10;
const COSINE_CENTRE = 0.75;
export const PRIOR_STRENGTH = 2;
// The vectors stage only ever answers for unrelated pairs, so it is fitted on the least alike.
const UNRELATED_SHARE = 0.25;

function refit(
  stage: Stage,
  stretches: LabelledStretch[],
  targets: number[],
  readsCosine: boolean,
  leftOut: number[] = [],
): Stage {
  const scale = readsCosine ? COSINE_SCALE : 0;
  // With `wording`, the cosine's term is centred already.
  const centre = stage.wording ? 0 : COSINE_CENTRE;
  const features = stretches.map(({ signals }) => {
    const terms = termsOf(stage, signals).map((term, index) => (leftOut.includes(index) ? 0 : term));
    return terms.with(1, (terms[1] - centre) * scale);
  });
  const fitted = fitLogistic(features, targets, {
    weights: stretches.map(({ weight }) => weight ?? 1),
    prior: [
      ...stageWeights(stage).with(1, stage.cosineWeight / COSINE_SCALE),
      stage.bias + stage.cosineWeight * centre,
    ],
    strength: PRIOR_STRENGTH,
  });
  // A value or a negation that only one text has must never speak for a pair, whatever a few labels suggest.
  const firstEvidence = stage.evidence ? fitted.length - 1 - Object.keys(stage.evidence).length : Infinity;
  const favourable = fitted.findIndex(
    (weight, index) => index >= firstEvidence && index < fitted.length - 1 && weight > 0 && !leftOut.includes(index),
  );
  if (favourable >= 0) {
    const without = withWeights(stage, stageWeights(stage).with(favourable, 0), stage.bias);
    return refit(without, stretches, targets, readsCosine, [...leftOut, favourable]);
  }
  const cosineWeight = fitted[1] * COSINE_SCALE;
  return withWeights(stage, fitted.with(1, cosineWeight), fitted[fitted.length - 1] - cosineWeight * centre);
}

/** Pulled towards its old weights, a stage would lag behind the one that it learns from, and widen its exit band. */
function movedAs(stage: Stage, before: Stage, after: Stage): Stage {
  const [from, to] = [stageWeights(before), stageWeights(after)];
  const weights = stageWeights(stage).map((weight, term) => weight + (to[term] ?? 0) - (from[term] ?? 0));
  return withWeights(stage, weights, stage.bias + after.bias - before.bias);
}

/**
 * Refits each stage, starting from the weights that it has. The last learns from the labels. The earlier ones learn
 * from it, since they answer in its place.
 */
export function fitStages(stages: Stage[], stretches: LabelledStretch[]): Stage[] {
  // A model with no vectors stage is the paper's: it takes no exits and never reads the cosine.
  const readsCosine = stages[0].name === 'vectors';
  const own = stages[stages.length - 1];
  const labels = stretches.map(({ label }) => label);
  const last = refit(own, stretches, labels, readsCosine);
  const finalOf = ({ signals }: LabelledStretch): number => stageProbability(last, signals);
  const byCosine = stretches.toSorted((x, y) => (x.signals.cosine ?? 0) - (y.signals.cosine ?? 0));
  const earlier = stages.slice(0, -1).map((stage) => {
    // A large stage weighs other signals than the encoder's.
    const start = last.name === 'large' ? stage : movedAs(stage, own, last);
    if (stage.name !== 'vectors') return refit(start, stretches, stretches.map(finalOf), readsCosine);
    const unrelated = byCosine.slice(0, Math.ceil(byCosine.length * UNRELATED_SHARE));
    return refit(stage, unrelated, unrelated.map(finalOf), readsCosine);
  });
  return [...earlier, last];
}
