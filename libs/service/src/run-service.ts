import { messageOf, SamesayError } from '@samesay/errors';
import { createLog, type Log } from './log';
import { readServerSettings } from './server-settings';
import { DEFAULT_PORTS, integerSetting, LOOPBACK, MAX_PORT, textSetting, type ServiceName } from './settings';
import { startService, type RunningService, type ServiceOptions } from './start-service';

export type ServiceSetUp = Pick<ServiceOptions, 'services' | 'onStop' | 'concurrency' | 'queueSize'>;

const METRICS_PORT_OFFSET: number = 100;

async function start(name: ServiceName, setUp: (log: Log) => Promise<ServiceSetUp>): Promise<RunningService> {
  // Every setting is read first, so that a bad one is reported before a slow set-up.
  const host = textSetting('SAMESAY_HOST', LOOPBACK);
  const port = integerSetting('SAMESAY_PORT', DEFAULT_PORTS[name], { max: MAX_PORT });
  const besidePort = port > 0 && port + METRICS_PORT_OFFSET <= MAX_PORT ? port + METRICS_PORT_OFFSET : 0;
  const metricsPort = integerSetting('SAMESAY_METRICS_PORT', besidePort, { max: MAX_PORT });
  const { logLevel } = readServerSettings(host, {});

  const parts = await setUp(await createLog(name, logLevel));
  try {
    return await startService({ ...parts, name, host, port, metricsPort });
  } catch (error) {
    await parts.onStop?.();
    throw error;
  }
}

/** Runs a service as the whole process, until SIGTERM, SIGINT or the loss of the parent that forked it. */
export async function runService(name: ServiceName, setUp: (log: Log) => Promise<ServiceSetUp>): Promise<void> {
  let service: RunningService | undefined;
  const exitWith = (error: unknown): never => {
    process.stderr.write(`samesay ${name}: ${messageOf(error).replace(/\s*\n\s*/g, ' ')}\n`);
    process.exit(error instanceof SamesayError && error.kind === 'invalid-input' ? 2 : 1);
  };
  const stop = (): void => void Promise.resolve(service?.stop()).then(() => process.exit(0), exitWith);
  process.on('SIGTERM', stop).on('SIGINT', stop).on('disconnect', stop);
  // A parent that has gone may have taken the log's pipe with it, and that must not cut the stop short.
  process.stderr.on('error', () => undefined);
  if (process.send && !process.connected) return stop();

  try {
    service = await start(name, setUp);
  } catch (error) {
    return exitWith(error);
  }
  const { address, metricsAddress } = service;
  if (process.connected) process.send?.({ address, metricsAddress });
}
