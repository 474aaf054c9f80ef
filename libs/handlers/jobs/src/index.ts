export { calibrateJob } from './calibrate-job';
export { createJobServices, type JobServices } from './job-services';
export { toTableMessage } from './table-options';
export { trainJob } from './train-job';
export { startJobSide } from './job-side';
export { workOnFiles, workOnMatching, type FileKind } from './file-workers';
export { workOnPropagation } from './propagate-job';
export { workOnAugmentation } from './augment-job';
