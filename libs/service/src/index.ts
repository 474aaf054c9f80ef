// Nothing imported here loads grpc-js, pino or prom-client: embedded commands use none of them.
export { connect, type Connection } from './connect';
export { counter, type Counter } from './counter';
export { fromFailure, toFailure } from './failure';
export { bind, type BoundService, type Call, type Handlers, type ServiceDefinition } from './handlers';
export type { Log } from './log';
export { runService, type ServiceSetUp } from './run-service';
export { choiceSetting, DEFAULT_PORTS, integerSetting, isAddress, serviceAddress, textSetting } from './settings';
export type { ServiceName } from './settings';
export { startService, type RunningService, type ServiceAddresses, type ServiceOptions } from './start-service';
export { actingFor, currentCaller, DEFAULT_TENANT, type Caller } from './caller';
