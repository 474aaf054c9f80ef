import { isIPv6, type AddressInfo } from 'node:net';
import { promisify } from 'node:util';
import {
  logVerbosity,
  Server,
  ServerCredentials,
  setLogVerbosity,
  type sendUnaryData,
  type UntypedHandleCall,
} from '@grpc/grpc-js';
import { messageOf, SamesayError } from '@samesay/errors';
import { HealthImplementation } from 'grpc-health-check';
import { Dispatcher, type ServerCall } from './dispatcher';
import type { BoundService } from './handlers';
import { createLog } from './log';
import { ServiceMetrics } from './metrics';
import { addReflection } from './reflection';
import { readServerSettings } from './server-settings';
import { LOOPBACK } from './settings';
import type { RunningService, ServiceOptions } from './start-service';
import { wireMethod } from './wire';

/** Time for the statuses of abandoned calls to leave, before connections are cut. */
const FAREWELL_MS: number = 250;

function addService(server: Server, { definition, handlers }: BoundService, dispatcher: Dispatcher): void {
  for (const [key, method] of Object.entries(definition.methods)) {
    const handler = handlers[key].bind(handlers);
    const handle = (stream: ServerCall, reply: sendUnaryData<unknown>): void =>
      dispatcher.dispatch(method, handler, stream, reply);
    server.addService({ [key]: wireMethod(definition, method) }, { [key]: handle as UntypedHandleCall });
  }
}

function cannotListen(address: string, setting: string, error: unknown): never {
  const cause = /\bE[A-Z]{4,}/.exec(messageOf(error))?.[0] ?? messageOf(error);
  const remedy = cause === 'EADDRINUSE' ? 'Stop the program that uses that port, or change' : 'Check the host, and';
  throw new SamesayError('unavailable', `Cannot listen on ${address} (${cause}). ${remedy} ${setting}.`);
}

function within(milliseconds: number, done: Promise<void>): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, milliseconds);
    void done.then(() => clearTimeout(timer)).then(resolve);
  });
}

export async function serve(options: ServiceOptions): Promise<RunningService> {
  const { name, services, host = LOOPBACK, port = 0, metricsPort } = options;
  const settings = readServerSettings(host, options);
  const log = await createLog(name, settings.logLevel);
  // Else grpc-js prints a second account of a failure to listen.
  if (!process.env.GRPC_VERBOSITY) setLogVerbosity(logVerbosity.NONE);

  const metrics = new ServiceMetrics(name);
  const dispatcher = new Dispatcher(name, settings, metrics, log);
  const server = new Server({
    'grpc.max_receive_message_length': settings.maxMessageBytes,
    'grpc.enable_channelz': 0,
    ...(settings.connectionAgeMs > 0 && { 'grpc.max_connection_age_ms': settings.connectionAgeMs }),
  });
  for (const service of services) addService(server, service, dispatcher);
  const serviceNames = services.map(({ definition }) => definition.fullName);
  await addReflection(server, serviceNames);

  const health = new HealthImplementation();
  const setHealth = (state: 'SERVING' | 'NOT_SERVING'): void =>
    ['', ...serviceNames].forEach((serviceName) => health.setStatus(serviceName, state));
  health.addToServer(server);
  setHealth('SERVING');

  const hostPart = isIPv6(host) ? `[${host}]` : host;
  const bindPort = promisify(server.bindAsync.bind(server));
  const boundPort = await bindPort(`${hostPart}:${port}`, ServerCredentials.createInsecure()).catch((error: unknown) =>
    cannotListen(`${hostPart}:${port}`, 'SAMESAY_PORT', error),
  );
  const metricsServer =
    metricsPort === undefined
      ? undefined
      : await metrics.listen(metricsPort).catch((error: unknown) => {
          server.forceShutdown();
          cannotListen(`${LOOPBACK}:${metricsPort}`, 'SAMESAY_METRICS_PORT', error);
        });
  const addresses = {
    address: `${hostPart}:${boundPort}`,
    metricsAddress: metricsServer && `${LOOPBACK}:${(metricsServer.address() as AddressInfo).port}`,
  };
  log.info(addresses, 'listening');

  async function stop(): Promise<void> {
    setHealth('NOT_SERVING');
    const drained = new Promise<void>((resolve) => server.tryShutdown(() => resolve()));
    await within(settings.drainMs, drained);
    dispatcher.abandonCalls();
    await within(FAREWELL_MS, drained);
    server.forceShutdown();
    metricsServer?.close().closeAllConnections();
    await options.onStop?.();
    log.info({}, 'stopped');
  }
  let stopping: Promise<void> | undefined;
  return { ...addresses, stop: () => (stopping ??= stop()) };
}
