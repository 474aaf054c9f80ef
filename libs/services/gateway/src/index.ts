export { createGatewayHandlers, SERVER_LIMITS, type Gateway } from './gateway-handlers';
export { createJobHandlers, JOB_KINDS } from './job-handlers';
export { createLabelHandlers } from './label-handlers';
export { createModelHandlers } from './model-handlers';
