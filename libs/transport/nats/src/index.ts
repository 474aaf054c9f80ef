export { checkAliasName } from './aliases';
export {
  pullModelToFolder,
  pushModelFolder,
  submitJobFromFiles,
  watchThroughRestarts,
  withPulledModel,
} from './gateway-client';
export type { JobContext, JobHandler } from './job-attempt';
export { measureQueue } from './job-queue';
export type { JobRecord, JobStatus } from './job-record';
export { JobStore, SHARD_KIND, type Idempotency } from './job-store';
export { labelId, LabelSet, LabelStore, type LabelEdit } from './label-store';
export { filesOfModel, MODEL_FILES, ModelRegistry, uploadsFolder, writeModelFiles } from './model-registry';
export { connectNats, isFull, Nats } from './nats';
export { createBucket, isConflict, Records } from './records';
export { openServedModels, withoutNats, type ModelStore } from './served-models';
export {
  currentTenant,
  decodeStored,
  encodeStored,
  FORMAT_VERSION,
  isName,
  keyOf,
  memoryKey,
  NAME_RULE,
} from './stored';
export { sweep } from './sweep';
export { jobOutput, openJobTable } from './table-job';
export { together, workOn, type Worker } from './worker';
