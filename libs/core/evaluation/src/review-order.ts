import { logit, mean, type Random } from '@samesay/math';

/** A pair at the threshold is drawn this many times as often as a sure one. */
const CLOSE_CALL_RATE = 4;

/**
 * The order in which a person is to judge scored pairs: at random from the whole range, and more often near the
 * threshold, where a label changes most. Each `sampleWeight` undoes that preference, so the labels stand for all pairs.
 */
export function reviewOrder<Scored extends { probability: number }>(
  pairs: Scored[],
  threshold: number,
  random: Random,
): (Scored & { sampleWeight: number })[] {
  if (pairs.length === 0) return [];
  const distances = pairs.map(({ probability }) => logit(probability) - logit(threshold));
  const rates = distances.map((distance) => 1 + (CLOSE_CALL_RATE - 1) * Math.exp(-(distance ** 2) / 2));
  const meanRate = mean(rates);
  // Each pair waits an exponential time at its rate.
  const waits = rates.map((rate) => -Math.log(1 - random()) / rate);
  return [...pairs.keys()]
    .sort((x, y) => waits[x] - waits[y])
    .map((place) => ({ ...pairs[place], sampleWeight: Number((meanRate / rates[place]).toFixed(3)) }));
}
