import { fork, spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import {
  CollectionServiceDefinition,
  JobServiceDefinition,
  LabelServiceDefinition,
  ModelServiceDefinition,
} from '@samesay/proto';
import { connect, type Handlers } from '@samesay/rpc';
import { canSyncAlways, homePath, obtainNatsServer, packagePath, type ServiceName } from '@samesay/system';
import { ChildTarget } from './target';

export interface Clients {
  jobs: Handlers<JobServiceDefinition>;
  models: Handlers<ModelServiceDefinition>;
  labels: Handlers<LabelServiceDefinition>;
  collections: Handlers<CollectionServiceDefinition>;
}

export interface Deployment extends Clients {
  targets: ChildTarget[];
  natsAddress: string;
  stop(): Promise<void>;
}

// Each needs the addresses of those in the waves before its own.
const WAVES: ServiceName[][] = [
  ['parser', 'encoder'],
  ['scorer'],
  ['trainer', 'matcher', 'regularizer', 'translator'],
  ['gateway'],
];

// Kills come seconds apart, so the waits are shorter than the defaults, and a job has more patience:
// on a busy machine, one service or another is down for the whole run.
const SETTINGS: NodeJS.ProcessEnv = {
  SAMESAY_JOB_ACK_WAIT_MS: '15000',
  SAMESAY_JOB_RETRY_MS: '300',
  SAMESAY_JOB_PATIENCE_MS: '3600000',
  SAMESAY_NATS_TIMEOUT_MS: '5000',
  SAMESAY_LOG_LEVEL: 'info',
  SAMESAY_METRICS_PORT: '0',
  SAMESAY_HTTP_PORT: '0',
  SAMESAY_WORKERS: '1',
};

const logTo = (path: string, output: Readable | null): unknown =>
  output?.on('data', (text) => appendFileSync(path, text));

/** Only the downloads are shared, so nothing passes from one service to another but through gRPC and NATS. */
function homeOf(folder: string, name: string): string {
  const home = join(folder, name);
  mkdirSync(home, { recursive: true });
  for (const shared of ['backbones', 'programs', 'runtimes']) {
    mkdirSync(homePath(shared), { recursive: true });
    symlinkSync(homePath(shared), join(home, shared));
  }
  return home;
}

/** It keeps the address in `place`, and comes back on it. */
function natsTarget(program: string, folder: string, place: { address?: string }): ChildTarget {
  return new ChildTarget('nats', () => {
    const port = place.address?.split(':')[1] ?? '-1';
    const args = ['--jetstream', '--store_dir', join(folder, 'nats'), '--addr', '127.0.0.1', '--port', port];
    const child = spawn(program, [...args, '--config', join(folder, 'nats.conf')], {
      stdio: ['ignore', 'ignore', 'pipe'],
    });
    logTo(join(folder, 'nats.log'), child.stderr);
    let output = '';
    const ready = new Promise<string>((resolve) =>
      child.stderr.on('data', (text) => {
        const address = /client connections on (\S+)\n/.exec((output += text))?.[1];
        if (address) resolve((place.address = address));
      }),
    );
    return { child, ready };
  });
}

function serviceTarget(name: ServiceName, folder: string, env: NodeJS.ProcessEnv): ChildTarget {
  const [home, addressSetting] = [homeOf(folder, name), `SAMESAY_${name.toUpperCase()}_ADDRESS`];
  return new ChildTarget(name, () => {
    const own = { SAMESAY_HOME: home, SAMESAY_PORT: env[addressSetting]?.split(':')[1] ?? '0' };
    const child = fork(packagePath('dist', `${name}.js`), { env: { ...env, ...own }, execArgv: [], silent: true });
    for (const output of [child.stdout, child.stderr]) logTo(join(folder, `${name}.log`), output);
    return { child, ready: once(child, 'message').then(([{ address }]) => (env[addressSetting] = address)) };
  });
}

/** NATS and every service, each a child of this process, on loopback, with its data and its log in `folder`. */
export async function deploy(folder: string, settings: NodeJS.ProcessEnv): Promise<Deployment> {
  mkdirSync(folder);
  const nats: { address?: string } = {};
  const program = await obtainNatsServer();
  const syncing = (await canSyncAlways(program)) ? 'sync_interval: always' : '';
  writeFileSync(join(folder, 'nats.conf'), `jetstream { ${syncing} }\n`);
  const targets = [natsTarget(program, folder, nats)];
  const stopTargets = async (): Promise<void> => void (await Promise.all(targets.map((target) => target.stop())));
  // A user's own settings could point a service at a server that is not this run's.
  const inherited = Object.entries(process.env).filter(([name]) => !/^(SAMESAY|OTEL)_/.test(name));
  const env: NodeJS.ProcessEnv = { ...Object.fromEntries(inherited), ...SETTINGS, ...settings };
  try {
    await targets[0].start();
    env.SAMESAY_NATS_URL = nats.address;
    for (const names of WAVES) {
      const wave = names.map((name) => serviceTarget(name, folder, env));
      targets.push(...wave);
      await Promise.all(wave.map((target) => target.start()));
    }
  } catch (error) {
    await stopTargets();
    throw error;
  }
  const gateway = env.SAMESAY_GATEWAY_ADDRESS as string;
  const clients = {
    jobs: connect(JobServiceDefinition, gateway, {}),
    models: connect(ModelServiceDefinition, gateway, {}),
    labels: connect(LabelServiceDefinition, gateway, {}),
    collections: connect(CollectionServiceDefinition, gateway, {}),
  };
  const stop = (): Promise<void> => (Object.values(clients).forEach((client) => client.close()), stopTargets());
  return { ...clients, targets, natsAddress: nats.address as string, stop };
}
