export { calibrateJob } from './calibrate-job';
export { createJobServices, type JobServices } from './job-services';
export { scoreJob } from './score-job';
export { toTableMessage } from './table-options';
export { trainJob } from './train-job';
export { startJobSide } from './job-side';
export { workOnMatching } from './matching-jobs';
export { workOnPropagation } from './propagate-job';
export { workOnAugmentation } from './augment-job';
