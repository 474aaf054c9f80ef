import { sigmoid } from '@samesay/metrics';
import type { Wording } from '@samesay/text';
import type { Stage } from './manifest';

/** The uncalibrated outputs of the stages that a pair has been through. */
export interface Signals extends Partial<Wording> {
  cosine?: number;
  encoderMargin?: number;
  syntaxMargin?: number;
}

// These shapes were chosen on the dev sets of MRPC, QQP and PAWS. Stored weights depend on them.
const TYPICAL_COSINE: number = 0.8;
const COSINE_COUNTS_BY_SHARED_WORDS: Ramp = { none: 20, all: 12 };
const CLOSE_BY_UNSHARED_WORDS: Ramp = { none: 8, all: 2 };
const CLOSE_BY_OVERLAP: Ramp = { none: 0.5, all: 0.8 };

type Ramp = Record<'none' | 'all', number>;

const ramp = (value: number, { none, all }: Ramp): number => Math.min(Math.max((value - none) / (all - none), 0), 1);

/** Texts that share many words have a high cosine whatever they mean. */
const cosineShare = ({ sharedWords = 0 }: Signals): number => ramp(sharedWords, COSINE_COUNTS_BY_SHARED_WORDS);

/** Whether the sentence encoder has anything to add for this pair. */
export function needsCosine(stages: Stage[], signals: Signals): boolean {
  const later = stages.filter(({ name }) => name !== 'vectors');
  return later.length === 0 || later.some(({ wording }) => !wording) || cosineShare(signals) > 0;
}

/**
 * What the stage's weights multiply, in the order of `weightsOf`. Where two texts nearly coincide, all hangs on the
 * head's reading of their few differences. Where they are worded apart, their cosine and overlap count too.
 */
export function termsOf({ name, wording }: Stage, signals: Signals): number[] {
  const { cosine = 0, sharedWords = 0, unsharedWords = 0 } = signals;
  const margin = { vectors: 0, encoder: signals.encoderMargin, syntax: signals.syntaxMargin }[name] ?? 0;
  if (!wording) return [margin, cosine];
  const overlap = sharedWords / (sharedWords + unsharedWords || 1);
  const close = ramp(unsharedWords, CLOSE_BY_UNSHARED_WORDS) * ramp(overlap, CLOSE_BY_OVERLAP);
  // A true rewording may share no word, so a low overlap never counts against a pair.
  const highOverlap = Math.max(overlap - CLOSE_BY_OVERLAP.none, 0);
  return [margin, cosineShare(signals) * (cosine - TYPICAL_COSINE), close * margin, close, (1 - close) * highOverlap];
}

export function weightsOf({ marginWeight, cosineWeight, wording }: Stage): number[] {
  const more = wording ? [wording.closeMarginWeight, wording.closeWeight, wording.overlapWeight] : [];
  return [marginWeight, cosineWeight, ...more];
}

export function withWeights(stage: Stage, weights: number[], bias: number): Stage {
  const [marginWeight, cosineWeight, closeMarginWeight, closeWeight, overlapWeight] = weights;
  const wording = stage.wording && { wording: { closeMarginWeight, closeWeight, overlapWeight } };
  return { ...stage, marginWeight, cosineWeight, bias, ...wording };
}

export function stageProbability(stage: Stage, signals: Signals): number {
  const weights = weightsOf(stage);
  return sigmoid(termsOf(stage, signals).reduce((sum, term, index) => sum + term * weights[index], 0) + stage.bias);
}

export function exitsAt(stage: Stage, probability: number): boolean {
  return probability < stage.exitBelow || probability > stage.exitAbove;
}

/** What a pair with all these signals is given when the exits are on. */
export function exitProbability(stages: Stage[], signals: Signals): number {
  const met = needsCosine(stages, signals) ? stages : stages.filter(({ name }) => name !== 'vectors');
  const stage = met.find((candidate) => exitsAt(candidate, stageProbability(candidate, signals)));
  return stageProbability(stage ?? stages[stages.length - 1], signals);
}

/** A stage that reports its head's own softmax, and has no exit. */
export function plainStage(name: Stage['name']): Stage {
  return { name, marginWeight: name === 'vectors' ? 0 : 1, cosineWeight: 0, bias: 0, exitBelow: 0, exitAbove: 1 };
}
