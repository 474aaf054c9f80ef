export {
  bootstrapIntervals,
  pairedAucDifference,
  type AucDifference,
  type BootstrapOptions,
  type Interval,
  type Intervals,
} from './bootstrap';
export { calibrationError, reliabilityBins, type ReliabilityBin } from './calibration';
export { fitLogistic, logit, sigmoid, type LogisticOptions } from './logistic';
export { mcNemar, type McNemar } from './mcnemar';
export { normal, seededRandom, shuffled, type Random } from './random';
export { averagePrecision, precisionRecallCurve, rocAuc, type PrecisionRecallPoint } from './ranking';
export { confusion, FIGURES, scores, type Confusion, type Figure, type Scores } from './scores';
export type { Prediction } from './tally';
