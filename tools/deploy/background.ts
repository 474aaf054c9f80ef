import { spawn, type ChildProcess, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { connect, createServer, type AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';

const TAIL_CHARACTERS: number = 3000;
const STDOUT_CHARACTERS: number = 100_000;
const TRIES: number = 1200;

const running: Set<ChildProcess> = new Set();
process.on('exit', () => running.forEach((child) => child.kill('SIGKILL')));
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));

/** A program that runs until it is stopped, or this process ends. */
export class Background {
  /** The end of what it has written. */
  output: string = '';
  /** The end of its standard output alone. */
  stdout: string = '';
  readonly ended: Promise<number | null>;
  private readonly child: ChildProcess;

  constructor(
    readonly name: string,
    [command, ...args]: string[],
    options: SpawnOptions = {},
  ) {
    this.child = spawn(command, args, { ...options, stdio: ['ignore', 'pipe', 'pipe'] });
    running.add(this.child);
    const keep = (text: unknown): void => void (this.output = `${this.output}${text}`.slice(-TAIL_CHARACTERS));
    for (const stream of [this.child.stdout, this.child.stderr]) stream?.on('data', keep);
    this.child.stdout?.on('data', (text) => (this.stdout = `${this.stdout}${text}`.slice(-STDOUT_CHARACTERS)));
    this.ended = new Promise((resolve) => this.child.on('error', keep).on('close', resolve));
    void this.ended.then(() => running.delete(this.child));
  }

  get pid(): number {
    return this.child.pid as number;
  }

  get isRunning(): boolean {
    return running.has(this.child);
  }

  /** Waits until `isReady` neither fails nor says no. */
  async until(isReady: () => Promise<unknown>): Promise<this> {
    for (let tries = 0; this.isRunning && tries < TRIES; tries++, await sleep(250)) {
      if (await isReady().catch(() => false)) return this;
    }
    throw new Error(`${this.name} did not become ready:\n${this.output}`);
  }

  /** Gives its exit code. */
  stop(signal: NodeJS.Signals = 'SIGTERM'): Promise<number | null> {
    this.child.kill(signal);
    return this.ended;
  }
}

const given: Set<number> = new Set();

/** A loopback port that is free, and that no earlier call gave. */
export async function freePort(): Promise<number> {
  const listener = createServer();
  await once(listener.listen(0, '127.0.0.1'), 'listening');
  const { port } = listener.address() as AddressInfo;
  await once(listener.close(), 'close');
  if (given.has(port)) return freePort();
  given.add(port);
  return port;
}

export async function listens(port: number, host: string = '127.0.0.1'): Promise<boolean> {
  const socket = connect(port, host);
  await once(socket, 'connect');
  socket.destroy();
  return true;
}
