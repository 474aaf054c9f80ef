export { createEncoderHandlers } from './encoder-handlers';
export { createSessionPool, readEncoderSettings, type EncoderSettings } from './settings';
export { tenantLoader } from './tenant-loader';
export { ModelEncoder } from './model-encoder';
