export { highestRate } from './binomial';
export {
  bootstrapIntervals,
  pairedAucDifference,
  type AucDifference,
  type Interval,
  type Intervals,
} from './bootstrap';
export { fitLogistic, logit, sigmoid } from './logistic';
export { normal, seededRandom, shuffled, type Random } from './random';
export { openSafetensors, writeSafetensors } from './safetensors';
export {
  confusion,
  FIGURES,
  precisionRecallCurve,
  reliabilityBins,
  rocAuc,
  scores,
  type Confusion,
  type Figure,
  type Prediction,
  type Scores,
} from './scores';
export {
  addScaled,
  bytesOf,
  dot,
  filledTensor,
  floatsOf,
  mean,
  overlay,
  rowOf,
  selectWeights,
  sizeOf,
  stackRows,
  unitLength,
  weightsOf,
  type Tensor,
  type Weights,
} from './tensor';
