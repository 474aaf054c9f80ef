import { sigmoid } from '@samesay/metrics';
import type { Stage } from './manifest';

/** The uncalibrated outputs of the stages that a pair has been through. */
export interface Signals {
  cosine?: number;
  encoderMargin?: number;
  syntaxMargin?: number;
}

export function stageMargin(name: Stage['name'], signals: Signals): number {
  return { vectors: 0, encoder: signals.encoderMargin, syntax: signals.syntaxMargin }[name] ?? 0;
}

export function stageProbability(stage: Stage, signals: Signals): number {
  return sigmoid(
    stage.marginWeight * stageMargin(stage.name, signals) + stage.cosineWeight * (signals.cosine ?? 0) + stage.bias,
  );
}

export function exitsAt(stage: Stage, probability: number): boolean {
  return probability < stage.exitBelow || probability > stage.exitAbove;
}

/** What a pair with all these signals is given when the exits are on. */
export function exitProbability(stages: Stage[], signals: Signals): number {
  const stage = stages.find((candidate) => exitsAt(candidate, stageProbability(candidate, signals)));
  return stageProbability(stage ?? stages[stages.length - 1], signals);
}

/** A stage that reports its head's own softmax, and has no exit. */
export function plainStage(name: Stage['name']): Stage {
  return { name, marginWeight: name === 'vectors' ? 0 : 1, cosineWeight: 0, bias: 0, exitBelow: 0, exitAbove: 1 };
}
