import { once } from 'node:events';
import { basename } from 'node:path';
import { SamesayError, messageOf } from '@samesay/errors';
import { readLimits } from '@samesay/handlers-gateway';
import { connectNats, type Nats } from '@samesay/jobs';
import { DEFAULT_MODEL, locateModel } from '@samesay/models';
import { textSetting, type ServiceAddresses, type ServiceName } from '@samesay/service';
import { withGateway } from '../connections/gateway';
import type { HardwareFlags } from '../flags';
import { takeOverSignals } from '../interruption';
import { columns, print } from '../terminal/output';
import { note } from '../terminal/progress';
import { ServiceProcess } from './service-process';

interface ServeFlags extends HardwareFlags {
  host: string;
  port: number;
  model?: string[];
  nats?: string;
  corenlp?: string;
  jobs: boolean;
  json?: boolean;
}

// Each needs the addresses of those before it.
const START_ORDER: ServiceName[] = [
  'parser',
  'encoder',
  'scorer',
  'trainer',
  'matcher',
  'regularizer',
  'translator',
  'gateway',
];
const NEED_NATS: ServiceName[] = ['trainer', 'matcher', 'translator'];
const LONGEST_TIMER_MS: number = 2 ** 31 - 1;

/** Gives the models' folders by the names that requests will use. It downloads here, where progress can be shown. */
async function prepareModels({ precision, device }: ServeFlags, models: string[]): Promise<Record<string, string>> {
  await withGateway({ precision, device }, models, async (gateway) => {
    for (const model of models) await gateway.info({ model });
  });
  const folders = await Promise.all(models.map(locateModel));
  const named = Object.fromEntries(folders.map((folder) => [basename(folder), folder]));
  if (Object.keys(named).length < new Set(folders).size) {
    throw new SamesayError(
      'invalid-input',
      'Two models have folders of one name, and requests go by that name. Rename one.',
    );
  }
  return named;
}

async function openNats({ jobs, nats: address }: ServeFlags): Promise<Nats | undefined> {
  if (!jobs) return undefined;
  return connectNats({ address }).catch((error: unknown) => {
    if (address ?? textSetting('SAMESAY_NATS_URL')) throw error;
    note(`Warning: serving without jobs. ${messageOf(error)}`);
    return undefined;
  });
}

export async function serve(flags: ServeFlags): Promise<void> {
  readLimits();
  const folders = await prepareModels(flags, flags.model ?? [textSetting('SAMESAY_MODEL', DEFAULT_MODEL)]);
  const nats = await openNats(flags);
  // Before the services start, so that an early Ctrl-C stops them and NATS too.
  const stopping = takeOverSignals();
  const chosen = {
    SAMESAY_PRECISION: flags.precision,
    SAMESAY_DEVICE: flags.device,
    SAMESAY_CORENLP_ADDRESS: flags.corenlp,
  };
  const shared: NodeJS.ProcessEnv = {
    ...Object.fromEntries(Object.entries(chosen).filter(([, value]) => value)),
    SAMESAY_NATS_URL: nats?.address ?? '',
    SAMESAY_MODEL: Object.keys(folders)[0],
    SAMESAY_MODEL_FOLDERS: JSON.stringify(folders),
  };
  // The public settings of the queue are the gateway's: behind it, load is already bounded.
  const inner = {
    SAMESAY_HOST: '127.0.0.1',
    SAMESAY_PORT: '0',
    SAMESAY_METRICS_PORT: '0',
    SAMESAY_CONCURRENCY: '',
    SAMESAY_QUEUE_SIZE: '',
  };
  const outer = { SAMESAY_HOST: flags.host, SAMESAY_PORT: String(flags.port) };

  const processes: ServiceProcess[] = [];
  const services: Record<string, ServiceAddresses & { pid?: number }> = {};
  // Signal handlers alone do not keep a process alive, and every child may be down at once.
  const alive = setInterval(() => {}, LONGEST_TIMER_MS);
  try {
    for (const name of START_ORDER.filter((name) => nats || !NEED_NATS.includes(name))) {
      const service = new ServiceProcess(name, { ...shared, ...(name === 'gateway' ? outer : inner) });
      processes.unshift(service);
      services[name] = { ...(await service.start()), pid: service.pid };
      shared[`SAMESAY_${name.toUpperCase()}_ADDRESS`] = services[name].address;
      if (stopping.aborted) return;
    }
    const { address } = services.gateway;
    const rows = Object.entries(services).map(([name, service]) => [
      name,
      service.address,
      `metrics http://${service.metricsAddress}/metrics`,
    ]);
    print(
      flags.json,
      { address, services, jobs: Boolean(nats) },
      () => `samesay is listening on ${address}. Ctrl-C stops it.\n${columns(rows, '  ')}`,
    );
    await once(stopping, 'abort');
  } finally {
    clearInterval(alive);
    for (const service of processes) await service.stop();
    await nats?.stop();
  }
}
