import { expect, it } from 'vitest';
import { calibrationError, normal, seededRandom, sigmoid } from '@samesay/metrics';
import { chooseThreshold } from './calibration';
import { calibrateStages, exitProbability, plainStage, stageProbability } from './index';

const STAGES = ['vectors', 'encoder', 'syntax'].map(plainStage);

/** Pairs whose heads are three times too sure of themselves, and lean towards "paraphrase". */
function observe(count, seed) {
  const random = seededRandom(seed);
  return Array.from({ length: count }, () => {
    const logOdds = 4 * normal(random);
    const syntaxMargin = 3 * logOdds + 2;
    const cosine = 0.7 + 0.03 * logOdds + 0.03 * normal(random);
    const signals = { cosine, syntaxMargin, encoderMargin: syntaxMargin + normal(random) };
    return { signals, label: Number(random() < sigmoid(logOdds)) };
  });
}

const fitted = calibrateStages(STAGES, observe(2000, 1));
const unseen = observe(4000, 2);
const predictionsOf = (stages) =>
  unseen.map(({ signals, label }) => ({ label, probability: stageProbability(stages.at(-1), signals) }));

it('repairs the probabilities of unseen pairs', () => {
  expect(calibrationError(predictionsOf(STAGES))).toBeGreaterThan(0.06);
  expect(calibrationError(predictionsOf(fitted.stages))).toBeLessThan(0.03);
});

it.each([0.2, 0.5, 0.8])('lets many unseen pairs exit, and changes under one verdict in 100 at %f', (threshold) => {
  const whole = predictionsOf(fitted.stages).map(({ probability }) => probability);
  const early = unseen.map(({ signals }) => exitProbability(fitted.stages, signals));
  const shareOf = (holds) => early.filter(holds).length / early.length;
  expect(shareOf((probability, pair) => probability !== whole[pair])).toBeGreaterThan(0.3);
  expect(shareOf((probability, pair) => probability >= threshold !== whole[pair] >= threshold)).toBeLessThan(0.01);
});

it('only shifts a calibrated model for labels that all score alike, or that would turn it round', () => {
  const slopesOf = (stages) => stages.map(({ marginWeight, cosineWeight }) => [marginWeight, cosineWeight]);
  const again = (labels) => calibrateStages(fitted.stages, labels, { wasCalibrated: true }).stages;
  const scoreOf = ({ signals }, stages = fitted.stages) => stageProbability(stages.at(-1), signals);
  const closeCalls = unseen
    .filter((pair) => Math.abs(scoreOf(pair) - 0.5) < 0.05)
    .map((pair, place) => ({ ...pair, label: Number(place % 5 > 0) }));
  const shifted = again(closeCalls);
  expect(slopesOf(shifted)).toEqual(slopesOf(fitted.stages));
  expect(Math.abs(scoreOf(closeCalls[0], shifted) - 0.8)).toBeLessThan(0.07);

  const contrary = unseen.slice(0, 40).map((pair) => ({ ...pair, label: 1 - pair.label }));
  expect(slopesOf(again(contrary))).toEqual(slopesOf(fitted.stages));
  expect(slopesOf(again(unseen.slice(0, 200)))).not.toEqual(slopesOf(fitted.stages));
});

it('gives a model with no vectors stage neither exits nor the cosine', () => {
  const { stages } = calibrateStages(STAGES.slice(1), observe(300, 1));
  expect(stages).toMatchObject(Array(2).fill({ cosineWeight: expect.closeTo(0, 9), exitBelow: 0, exitAbove: 1 }));
});

it('chooses the threshold for a goal, or says what the best precision is', () => {
  const ranked = (...labels) => labels.map((label, rank) => ({ label, probability: (9 - rank) / 10 }));
  const predictions = ranked(1, 1, 0, 1, 0, 0, 0);
  expect(chooseThreshold(predictions, {})).toBe(0.5);
  expect(chooseThreshold(predictions, { maximise: 'f1' })).toBeCloseTo(0.55, 12);
  expect(chooseThreshold(predictions, { minPrecision: 0.9 })).toBeCloseTo(0.75, 12);
  expect(() => chooseThreshold(ranked(0, 1), { minPrecision: 0.9 })).toThrow('the best is 0.500');
});
