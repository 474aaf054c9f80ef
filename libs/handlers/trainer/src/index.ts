export { calibrateModel, type ModelReport } from './calibrate-model';
export type { CandidateScores } from './cross-validation';
export { draftModel, fitWeights } from './fitting';
export { readLabels, type Labels } from './labels';
export { observeModel, recalibrate, scoresUnder, type Observed, type WeightedPair } from './observation';
export { planTraining, type TrainingProgress, type Workshop } from './planning';
export { chooseStart, type Start } from './start';
export { trainModel, type TrainingReport } from './train-model';
export { parseTrainOptions, type TrainOptions } from './train-options';
