import { describe, expect, it } from 'vitest';
import { normal, scores, seededRandom, sigmoid } from '@samesay/math';
import { calibrate, chooseThreshold } from './calibration';
import { DEFAULT_RULES, NO_EVIDENCE } from './defaults';
import { isVetoed, readingProbability } from './reading';
import { nextStage, plainStage, stageProbability, exitProbability } from './stages';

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

const readingOf = (stretches, conflicts = []) => ({ stretches, conflicts, hasMove: false });
const calibrateStages = (stages, pairs, goal?) =>
  calibrate(
    { stages, threshold: 0.5, ...DEFAULT_RULES },
    pairs.map(({ signals, label }) => ({ label, reading: readingOf([signals]) })),
    goal,
  );

const fitted = calibrateStages(STAGES, observe(2000, 1));
const unseen = observe(4000, 2);
const predictionsOf = (stages) =>
  unseen.map(({ signals, label }) => ({ label, probability: stageProbability(stages.at(-1), signals) }));

it('repairs the probabilities of unseen pairs', () => {
  expect(scores(predictionsOf(STAGES), 0.5).calibrationError).toBeGreaterThan(0.06);
  expect(scores(predictionsOf(fitted.stages), 0.5).calibrationError).toBeLessThan(0.03);
});

it.each([0.2, 0.5, 0.8])('lets many unseen pairs exit, and changes under one verdict in 100 at %f', (threshold) => {
  const whole = predictionsOf(fitted.stages).map(({ probability }) => probability);
  const early = unseen.map(({ signals }) => exitProbability(fitted.stages, signals));
  const shareOf = (holds) => early.filter(holds).length / early.length;
  expect(shareOf((probability, pair) => probability !== whole[pair])).toBeGreaterThan(0.3);
  expect(shareOf((probability, pair) => probability >= threshold !== whole[pair] >= threshold)).toBeLessThan(0.01);
});

it('sends a large stage the close calls, and under half of all', () => {
  const asLarge = ({ signals: { syntaxMargin, ...signals }, label }) => ({
    label,
    signals: { ...signals, largeMargin: syntaxMargin },
  });
  const large = { ...plainStage('large'), encoderWeight: 0 };
  const { stages } = calibrateStages(STAGES.with(2, large), observe(1000, 1).map(asLarge));
  const reaching = unseen.map(asLarge).filter(({ signals }) => nextStage(stages, signals).name === 'large');
  expect(reaching.length / unseen.length).toBeGreaterThan(0.25);
  expect(reaching.length / unseen.length).toBeLessThan(0.5);
  expect(stages[1].exitBelow + stages[1].exitAbove).toBeCloseTo(1);
});

it('sends it the least sure third of the near copies too, though the encoder is sure of them', () => {
  const asLarge = ({ signals: { syntaxMargin, ...signals }, label }, place) => {
    const [sureness, sharedWords] = place % 4 === 0 ? [5, 40] : [1, 4];
    const margins = { encoderMargin: sureness * signals.encoderMargin, largeMargin: sureness * syntaxMargin };
    return { label, signals: { ...signals, ...margins, sharedWords, unsharedWords: 4 } };
  };
  const large = { ...plainStage('large'), encoderWeight: 0 };
  const { stages } = calibrateStages(STAGES.with(2, large), observe(2000, 1).map(asLarge));
  const nearCopies = unseen.map(asLarge).filter(({ signals }) => signals.sharedWords === 40);
  const reaching = nearCopies.filter(({ signals }) => nextStage(stages, signals).name === 'large');
  expect(reaching.length / nearCopies.length).toBeCloseTo(1 / 3, 1);
});

it('ranks different texts of several stretches by how related they are, and changes no verdict', () => {
  const related = { share: 1, byCosine: { none: 0.3, all: 1 } };
  const [plain, lifted] = [undefined, related].map((rule) => (cosine, encoderMargin, unsharedWords = 12) => {
    const model = { stages: STAGES, stretches: { ...DEFAULT_RULES.stretches, related: rule } };
    const stretch = { cosine, encoderMargin, unsharedWords, sharedWords: 10 };
    return readingProbability(model, readingOf([stretch, stretch]));
  });
  expect(lifted(0.3, -6)).toBe(plain(0.3, -6));
  expect(lifted(0.9, -6)).toBeGreaterThan(lifted(0.6, -3));
  expect(lifted(0.99, -6)).toBeLessThan(0.5);
  expect(lifted(0.9, 6)).toBe(plain(0.9, 6));
  // A small edit is read reliably.
  expect(lifted(0.99, -6, 1)).toBe(plain(0.99, -6, 1));
});

it('adjusts a calibrated model to a few labels, and never turns it round', () => {
  const again = (labels) => calibrateStages(fitted.stages, labels, { wasCalibrated: true }).stages;
  const scoreOf = ({ signals }, stages = fitted.stages) => stageProbability(stages.at(-1), signals);
  const closeCalls = unseen
    .filter((pair) => Math.abs(scoreOf(pair) - 0.5) < 0.05)
    .map((pair, place) => ({ ...pair, label: Number(place % 5 > 0) }));
  const shifted = again(closeCalls);
  expect(Math.abs(scoreOf(closeCalls[0], shifted) - 0.8)).toBeLessThan(0.1);
  const sure = unseen.filter((pair) => scoreOf(pair) < 0.01);
  expect(Math.max(...sure.map((pair) => scoreOf(pair, shifted)))).toBeLessThan(0.1);

  const contrary = unseen.slice(0, 300).map((pair) => ({ ...pair, label: 1 - pair.label }));
  expect(scores(predictionsOf(again(contrary)), 0.5).rocAuc).toBeGreaterThan(0.9);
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

it('never lets a negation or a lone literal speak for a pair', () => {
  const stages = STAGES.map((stage) => ({ ...stage, evidence: NO_EVIDENCE }));
  const pairs = observe(400, 3).map(({ signals, label }) => ({
    label,
    signals: { ...signals, loneLiterals: label, negations: 1 - label },
  }));
  const { evidence } = calibrateStages(stages, pairs).stages.at(-1);
  expect(evidence.loneWeight).toBe(0);
  expect(evidence.negationWeight).toBeLessThan(-1);
});

describe('a conflict', () => {
  const ordinary = unseen.slice(0, 40).map(({ signals, label }) => ({ label, reading: readingOf([signals]) }));
  const withConflicts = (count, label, ...kinds) => Array(count).fill({ label, reading: readingOf([], kinds) });
  const vetoes = (labels, goal?) => {
    const model = calibrate(fitted, [...ordinary, ...labels], goal);
    return ['number', 'date', 'code'].filter((kind) => isVetoed(model, [kind]));
  };

  it('stops counting once the labels say so, kind by kind, even if two always come together', () => {
    expect(vetoes(withConflicts(8, 1, 'number'))).toEqual(['date', 'code']);
    expect(vetoes(withConflicts(8, 1, 'number', 'date'))).toEqual(['code']);
    const taught = calibrate(fitted, [...ordinary, ...withConflicts(8, 1, 'number')]);
    expect(readingProbability(taught, readingOf([], ['number']))).toBeGreaterThan(0.9);
    expect(isVetoed(calibrate(taught, [...ordinary, ...withConflicts(8, 0, 'number')]), ['number'])).toBe(true);
  });

  it('stays a veto against a few slips, under a strict goal, and under a lower threshold', () => {
    expect(vetoes(withConflicts(4, 1, 'number'))).toHaveLength(3);
    expect(vetoes(withConflicts(80, 1, 'number'), { isStrict: true })).toHaveLength(3);
    expect(vetoes([], { minPrecision: 0.55 })).toHaveLength(3);
  });
});

describe('several stretches', () => {
  const stretch = (encoderMargin, unsharedWords = 12) => ({
    encoderMargin,
    sharedWords: 12,
    unsharedWords,
    shorterCharacters: 70,
    longerCharacters: 80,
  });
  const model = { stages: [plainStage('encoder')], threshold: 0.5, ...DEFAULT_RULES };
  const probabilityOf = (stretches, of = model) => readingProbability(of, readingOf(stretches));

  it('score no lower for being many, and low for one that is changed', () => {
    const faithful = [3, 1, 2, 0.3].map((margin) => stretch(margin));
    expect(probabilityOf(faithful)).toBeGreaterThan(0.5);
    expect(probabilityOf(Array(25).fill(faithful).flat())).toBeCloseTo(probabilityOf(faithful), 9);
    expect(probabilityOf([...Array(5).fill(faithful).flat(), stretch(-4)])).toBeLessThan(0.5);
  });

  it('cannot outweigh a small edit that is a change', () => {
    expect(probabilityOf([...Array(40).fill(stretch(2)), stretch(-0.2, 2)])).toBeLessThan(0.5);
  });

  it('go by the cosine of the whole texts if a few labels do, but not past a small edit', () => {
    const apart = [stretch(-1), stretch(-1)];
    const near = (cosine, stretches = apart) => ({ ...readingOf(stretches), cosine });
    const labels = [0.95, 0.5].flatMap((cosine) =>
      Array(30).fill({ label: Number(cosine > 0.9), reading: near(cosine) }),
    );
    const adjusted = calibrate(model, labels, { wasCalibrated: true });
    const readings = [near(0.95), near(0.5), near(0.99, [stretch(2), stretch(-1, 2)])];
    expect(readings.map((reading) => readingProbability(adjusted, reading) > 0.5)).toEqual([true, false, false]);
  });

  it('are weighed as the labels say', () => {
    const doubtful = [stretch(2), stretch(-0.5), stretch(2)];
    const labels = [
      ...Array(30).fill({ label: 0, reading: readingOf(doubtful) }),
      ...Array(30).fill({ label: 1, reading: readingOf([stretch(2), stretch(2)]) }),
    ];
    expect(probabilityOf(doubtful)).toBeGreaterThan(0.5);
    expect(probabilityOf(doubtful, calibrate(model, labels))).toBeLessThan(0.2);
  });
});
