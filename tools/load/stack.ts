import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createConnection, createServer, type AddressInfo, type Server } from 'node:net';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { connect, type Handlers, type ServiceDefinition } from '@samesay/rpc';
import { DEFAULT_PORTS, obtainNatsServer, packagePath, type ServiceName } from '@samesay/system';
import { descendantsOf, readProc } from '../benchmarks/bench';
import { Background, freePort, listens } from '../deploy/background';

interface Replica {
  process: Background;
  slot: number;
}

const SERVICES: ServiceName[] = Object.keys(DEFAULT_PORTS) as ServiceName[];
/** As the chart's handOverSeconds. Clients try an address that was down again within a second. */
const HAND_OVER_MS = 2500;

/** Two loopback addresses for each service, as its old and its new pod would have. */
const hostOf = (name: ServiceName, slot: number): string =>
  `127.${1 + (process.pid % 254)}.${SERVICES.indexOf(name)}.${1 + slot}`;

/** Services as separate processes, with a NATS server of their own. */
export class Stack {
  natsAddress?: string;
  private readonly replicas: Map<ServiceName, Replica> = new Map();
  private port: number = 0;
  private metricsPort: number = 0;
  private nats?: Background;
  private balancer?: Server;
  private readonly clients: { close(): void }[] = [];

  constructor(
    private readonly prefix: string[],
    private readonly settingsOf: (name: ServiceName) => NodeJS.ProcessEnv,
  ) {}

  async start(names: ServiceName[], folder: string): Promise<void> {
    const port = await freePort();
    const args = ['--jetstream', '--store_dir', join(folder, 'nats'), '--addr', '127.0.0.1', '--port', `${port}`];
    const nats = new Background('nats', [...this.prefix, await obtainNatsServer(), ...args]);
    this.nats = nats;
    await nats.until(() => listens(port));
    await this.join({ natsAddress: `127.0.0.1:${port}` }, names);
  }

  /** Starts these services on the NATS of another stack. They call only each other. */
  async join({ natsAddress }: Pick<Stack, 'natsAddress'>, names: ServiceName[]): Promise<void> {
    [this.natsAddress, this.port, this.metricsPort] = [natsAddress, await freePort(), await freePort()];
    for (const name of names) this.replicas.set(name, await this.startReplica(name, 0));
  }

  get processes(): Background[] {
    return [...this.replicas.values()].map((each) => each.process).concat(this.nats ?? []);
  }

  addressOf(name: ServiceName): string {
    return `${hostOf(name, this.replicaOf(name).slot)}:${this.port}`;
  }

  /** It is closed with the stack. */
  client<Definition extends ServiceDefinition>(definition: Definition, name: ServiceName): Handlers<Definition> {
    const client = connect(definition, this.addressOf(name));
    this.clients.push(client);
    return client;
  }

  /** By method, from the services' metrics. */
  async answeredCalls(): Promise<Map<string, number>> {
    const counts = new Map<string, number>();
    for (const [name, { slot }] of this.replicas) {
      const page = await (await fetch(`http://${hostOf(name, slot)}:${this.metricsPort}/metrics`)).text();
      for (const [, method, count] of page.matchAll(/^samesay_calls_total\{method="(\w+)",code="OK".* (\d+)$/gm)) {
        counts.set(method, Number(count));
      }
    }
    return counts;
  }

  /** As a Kubernetes Service: each new connection goes to the current gateway, and open ones are left alone. */
  async balanceGateway(): Promise<string> {
    this.balancer = createServer({ noDelay: true }, (socket) => {
      const host = hostOf('gateway', this.replicaOf('gateway').slot);
      pipeline(socket, createConnection({ host, port: this.port, noDelay: true }), socket, () => undefined);
    });
    await once(this.balancer.listen(0, '127.0.0.1'), 'listening');
    return `127.0.0.1:${(this.balancer.address() as AddressInfo).port}`;
  }

  /** As the chart's rolling update: once the new replica is ready, the old one gets SIGTERM. */
  async replace(name: ServiceName): Promise<void> {
    const old = this.replicaOf(name);
    this.replicas.set(name, await this.startReplica(name, 1 - old.slot));
    if ((await old.process.stop()) !== 0) throw new Error(`The ${name} did not stop cleanly:\n${old.process.output}`);
    await sleep(HAND_OVER_MS);
  }

  async stop(): Promise<void> {
    for (const each of [this.balancer, ...this.clients]) each?.close();
    await Promise.all([...this.replicas.values()].map((replica) => replica.process.stop()));
    await this.nats?.stop();
  }

  private replicaOf(name: ServiceName): Replica {
    return this.replicas.get(name) as Replica;
  }

  private async startReplica(name: ServiceName, slot: number): Promise<Replica> {
    const addresses = SERVICES.map((peer) => [
      `SAMESAY_${peer.toUpperCase()}_ADDRESS`,
      `ipv4:${hostOf(peer, 0)}:${this.port},${hostOf(peer, 1)}:${this.port}`,
    ]);
    const env = {
      ...process.env,
      ...Object.fromEntries(addresses),
      SAMESAY_HOST: hostOf(name, slot),
      SAMESAY_PORT: `${this.port}`,
      SAMESAY_METRICS_HOST: hostOf(name, slot),
      SAMESAY_METRICS_PORT: `${this.metricsPort}`,
      SAMESAY_HTTP_PORT: '0',
      SAMESAY_LINGER_MS: `${HAND_OVER_MS}`,
      SAMESAY_NATS_URL: this.natsAddress,
      ...this.settingsOf(name),
    };
    const started = new Background(name, [...this.prefix, process.execPath, packagePath('dist', `${name}.js`)], {
      env,
    });
    return { process: await started.until(() => listens(this.port, hostOf(name, slot))), slot };
  }
}

const MS_PER_TICK = 10;

const sumOverTree = (pid: number, read: (pid: number) => number): number =>
  [pid, ...descendantsOf(pid)].reduce((sum, each) => sum + read(each), 0);

/** From Linux's /proc. With the processes that it started, those that have ended too. */
export function cpuMs(pid: number): number {
  return sumOverTree(pid, (each) => {
    // User and system time, then the same for children that it has waited for.
    const ticks = readProc(`${each}/stat`).split(') ').at(-1)?.split(' ').slice(11, 15) ?? [];
    return MS_PER_TICK * ticks.reduce((sum, field) => sum + Number(field), 0);
  });
}

export function residentMiB(pid: number): number {
  return sumOverTree(pid, (each) => Number(/VmRSS:\s*(\d+)/.exec(readProc(`${each}/status`))?.[1] ?? 0) / 1024);
}

/** Prefixes for a command. The services share one core and k6 has another, so that neither takes from the other. */
export function corePrefixes(): Record<'services' | 'k6', string[]> {
  const cores = /Cpus_allowed_list:(.*)/.exec(readFileSync('/proc/self/status', 'utf8'))?.[1].match(/\d+/g) ?? [];
  return { services: ['taskset', '-c', `${cores[0]}`], k6: ['taskset', '-c', `${cores.at(-1)}`] };
}
