export { calibrateModel, fitToLabels, recalibrate, scoresUnder, scoreWithModel, type ScoredPair } from './calibration';
export { draftModel, fitWeights } from './fitting';
export { readLabels, type Reporter, type TrainerDependencies } from './inputs';
export { calibrateJob, trainJob } from './jobs';
export { planTraining } from './planning';
export { trainModel } from './train-model';
