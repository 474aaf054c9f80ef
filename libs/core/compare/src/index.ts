export { MODEL_STAGES } from './compare';
export {
  compareAll,
  compareEach,
  createComparer,
  createEngine,
  failsPairAlone,
  type Comparer,
  type Engine,
  type PairRequest,
} from './comparer';
export type { Encoder } from './context';
export { acceptPair, acceptText, checkThreshold } from './input-checks';
export { pinnedOptions, pinOtherLanguageModel, type ModelPinner, type PinnedModel } from './pin-model';
export {
  addToSummary,
  emptySummary,
  scoreTable,
  VERDICT_COLUMNS,
  verdictCells,
  type ScoreSummary,
} from './score-table';
export {
  DEFAULT_OPTIONS,
  Flag,
  flagName,
  stageName,
  type CompareOptions,
  type Explanation,
  type GatedForest,
  type Outcome,
  type Verdict,
} from './verdict';
export { withCosines, type MeasuredPair } from './known-cosines';
