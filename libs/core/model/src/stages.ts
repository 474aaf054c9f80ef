import { sigmoid } from '@samesay/math';
import type { Wording } from '@samesay/text';
import type { Ramp, Stage } from './manifest';

/** What is known of one stretch: from its words, and the uncalibrated outputs of the stages that it has been through. */
export interface Signals extends Partial<Wording> {
  cosine?: number;
  encoderMargin?: number;
  syntaxMargin?: number;
  largeMargin?: number;
  loneLiterals?: number;
  opposedLiterals?: number;
  negations?: number;
  shorterCharacters?: number;
  longerCharacters?: number;
  isAdded?: boolean;
}

const SIGNALS = { vectors: 'cosine', encoder: 'encoderMargin', syntax: 'syntaxMargin', large: 'largeMargin' } as const;

export const ramp = (value: number, { none, all }: Ramp): number =>
  Math.min(Math.max((value - none) / (all - none), 0), 1);

/** Texts that share many words have a high cosine whatever they mean. */
export function cosineShare({ wording }: Stage, { sharedWords = 0 }: Signals): number {
  return wording ? ramp(sharedWords, wording.cosineBySharedWords) : 1;
}

export function overlapOf({ sharedWords = 0, unsharedWords = 0 }: Signals): number {
  return sharedWords / (sharedWords + unsharedWords || 1);
}

/** From 0 for texts that are worded apart to 1 for those that nearly coincide. */
export function closenessOf(ramps: Record<'closeByUnsharedWords' | 'closeByOverlap', Ramp>, signals: Signals): number {
  return ramp(signals.unsharedWords ?? 0, ramps.closeByUnsharedWords) * ramp(overlapOf(signals), ramps.closeByOverlap);
}

/**
 * What the stage's weights multiply, in the order of `stageWeights`. Where two texts nearly coincide, all hangs on the
 * head's reading of their few differences. Where they are worded apart, their cosine and overlap count too.
 */
export function termsOf(stage: Stage, signals: Signals): number[] {
  const { name, wording, evidence } = stage;
  const { cosine = 0, loneLiterals = 0, opposedLiterals = 0, negations = 0 } = signals;
  const margin = name === 'vectors' ? 0 : (signals[SIGNALS[name]] ?? 0);
  const counts = evidence ? [loneLiterals, opposedLiterals, negations].map(Math.log1p) : [];
  const earlier = stage.encoderWeight === undefined ? [] : [signals.encoderMargin ?? 0];
  if (!wording) return [margin, cosine, ...earlier, ...counts];
  const overlap = overlapOf(signals);
  const close = closenessOf(wording, signals);
  // A true rewording may share no word, so a low overlap never counts against a pair.
  const highOverlap = Math.max(overlap - wording.closeByOverlap.none, 0);
  const likeness = cosineShare(stage, signals) * (cosine - wording.typicalCosine);
  return [margin, likeness, close * margin, close, (1 - close) * highOverlap, ...earlier, ...counts];
}

export function stageWeights({ marginWeight, cosineWeight, encoderWeight, wording, evidence }: Stage): number[] {
  return [
    marginWeight,
    cosineWeight,
    ...(wording ? [wording.closeMarginWeight, wording.closeWeight, wording.overlapWeight] : []),
    ...(encoderWeight === undefined ? [] : [encoderWeight]),
    ...(evidence ? [evidence.loneWeight, evidence.opposedWeight, evidence.negationWeight] : []),
  ];
}

export function withWeights(stage: Stage, weights: number[], bias: number): Stage {
  const [marginWeight, cosineWeight, closeMarginWeight, closeWeight, overlapWeight] = weights;
  const rest = weights.slice(stage.wording ? 5 : 2);
  const earlier = stage.encoderWeight !== undefined && { encoderWeight: rest.shift() };
  const [loneWeight, opposedWeight, negationWeight] = rest;
  const wording = stage.wording && { wording: { ...stage.wording, closeMarginWeight, closeWeight, overlapWeight } };
  const evidence = stage.evidence && { evidence: { loneWeight, opposedWeight, negationWeight } };
  return { ...stage, marginWeight, cosineWeight, bias, ...earlier, ...wording, ...evidence };
}

export function stageLogOdds(stage: Stage, signals: Signals): number {
  const weights = stageWeights(stage);
  return termsOf(stage, signals).reduce((sum, term, index) => sum + term * weights[index], stage.bias);
}

export function stageProbability(stage: Stage, signals: Signals): number {
  return sigmoid(stageLogOdds(stage, signals));
}

export function hasSignal({ name }: Stage, signals: Signals): boolean {
  return signals[SIGNALS[name]] !== undefined;
}

/**
 * The exit rule. It gives the first stage that a stretch still has to go through, or else the one that decides it:
 * the first whose probability is outside its band, or with `full` the last.
 */
export function nextStage(stages: Stage[], signals: Signals, full: boolean = false): Stage {
  const last = stages[stages.length - 1];
  const needsCosine = full || cosineShare(last, signals) > 0;
  const stopsAt = (stage: Stage): boolean => {
    if (stage.name === 'vectors' && !needsCosine) return false;
    if (!hasSignal(stage, signals)) return true;
    const probability = stageProbability(stage, signals);
    const { nearCopies } = stage;
    const { exitBelow, exitAbove } = nearCopies && overlapOf(signals) >= nearCopies.overlap ? nearCopies : stage;
    return !full && (probability < exitBelow || probability > exitAbove);
  };
  return stages.find(stopsAt) ?? last;
}

/** What a stretch with all these signals is given when the exits are on. */
export function exitProbability(stages: Stage[], signals: Signals): number {
  return stageProbability(nextStage(stages, signals), signals);
}

export function withoutSyntax(stages: Stage[]): Stage[] {
  return stages.filter(({ name }) => name !== 'syntax');
}

export function withoutExit({ nearCopies, ...stage }: Stage): Stage {
  return { ...stage, exitBelow: 0, exitAbove: 1 };
}

/** For one stretch among several. Each is read at least by the encoder, and none is worth a parse. */
export function amongSeveral(stages: Stage[]): Stage[] {
  return withoutSyntax(stages).map((stage) => (stage.name === 'vectors' ? withoutExit(stage) : stage));
}

/** A stage that reports its head's own softmax, and has no exit. */
export function plainStage(name: Stage['name']): Stage {
  return { name, marginWeight: name === 'vectors' ? 0 : 1, cosineWeight: 0, bias: 0, exitBelow: 0, exitAbove: 1 };
}
