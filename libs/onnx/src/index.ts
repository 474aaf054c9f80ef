export { GraphWriter } from './graph-writer';
export { PRECISIONS, linear, type Precision } from './linear';
export { DEVICES, type Device } from './runtime';
export { SessionPool, type Feeds, type Outputs } from './session-pool';
