export type { Evaluation, Example, FitEvent, FitResult, Plan } from './plan';
export { findTensorflow, obtainTensorflow } from './obtain-tensorflow';
export { runFit } from './run-fit';
export {
  ABLATIONS,
  flagOf,
  focusFor,
  resolveSettings,
  syntaxFor,
  type RequestedSettings,
  type Settings,
} from './settings';
export { checkLabels, distinctPairs, type SourcedPair } from './labels';
export { apartFrom, foldsOf, holdOut, type Split } from './splits';
export { scheduleBatches } from './schedule';
// The parts from which a tool can try a head of its own, in its own process.
export { sumInto } from './kernels';
export { convolve, crossEntropy } from './lsse-network';
export { Parameters, type Bound } from './parameters';
export { loadTensorflow, tf } from './tensorflow';
