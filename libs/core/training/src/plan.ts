import type { Scores } from '@samesay/math';
import type { BackboneFiles, PruningSpec, SyntaxSpec } from '@samesay/model';
import type { Forest, LabelledPair } from '@samesay/text';
import type { Settings } from './settings';

export interface TrainingPair extends LabelledPair {
  /** A teacher's probability, which is learnt in place of the label. */
  target?: number;
}

export interface Example extends TrainingPair {
  /** Empty when the network has no LSSE head. */
  forests: [Forest, Forest];
}

/** Everything that decides a run's result. */
export interface Plan {
  backbone: BackboneFiles;
  /** The model to go on from. */
  base?: { weightsPath: string; weightsSha256: string; syntax?: SyntaxSpec };
  /** The token pruning, under the name that model.json and checkpoints give it. */
  focus?: PruningSpec;
  syntax?: SyntaxSpec;
  settings: Settings;
  train: Example[];
  dev: Example[];
}

export interface Evaluation {
  step: number;
  /** On dev, from the last head, uncalibrated. */
  scores: Scores;
  loss: number;
}

export type FitEvent =
  | { kind: 'started'; step: number; steps: number; device: string }
  | { kind: 'step'; step: number; steps: number; pairs: number; loss: number; secondsLeft: number }
  | ({ kind: 'evaluated' } & Evaluation);

export interface FitResult {
  weightsPath: string;
  /** The first is from before any step. */
  evaluations: Evaluation[];
  bestStep: number;
}
