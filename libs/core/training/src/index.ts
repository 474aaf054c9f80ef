export { findTensorflow, obtainTensorflow } from './install-tensorflow';
export { sumInto } from './kernels';
export { checkLabels, distinctPairs, type SourcedPair } from './labels';
export { convolve, crossEntropy } from './lsse-network';
export { Parameters, type BoundWeights } from './parameters';
export type { Example, FitEvent, FitResult, Plan, TrainingPair } from './plan';
export { describeBound, type CandidateScores, type ModelReport, type TrainingReport } from './reports';
export { runFit } from './run-fit';
export { scheduleBatches } from './schedule';
export { pruningFor, resolveSettings, syntaxFor, type RequestedSettings, type Settings } from './settings';
export { apartFrom, foldsOf, holdOut, type Split } from './splits';
export { loadTensorflow, tf } from './tensorflow';
export {
  backboneOf,
  calibrationOptionsOf,
  chooseStart,
  parseTrainOptions,
  trainOptionsOf,
  type Start,
  type TrainOptions,
} from './train-options';
export { validateFit, type Classifier } from './validation';
