import { spawn, type ChildProcess } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { closeSync, existsSync, openSync } from 'node:fs';
import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { connect, createServer, type AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { SamesayError } from '@samesay/errors';
import { homePath, obtainNatsServer, run, withLock } from '@samesay/provision';
import { decodeStored, encodeStored } from './stored';

export interface LocalNats {
  address: string;
  pid: number;
  /** Whether this caller started the server. */
  started: boolean;
  /** Stops the server if this caller started it. Otherwise it outlives the caller. */
  stop(): Promise<void>;
}

interface ServerRecord {
  /** Random, and on the server's command line: it tells our server from a stranger with the same pid or port. */
  name: string;
  port: number;
  pid: number;
}

const HOST: string = '127.0.0.1';
/** A server checks its streams before it listens, which is slow for a large store after a crash. */
const START_LIMIT_MS: number = 120_000;
const STOP_LIMIT_MS: number = 10_000;

async function isRunning({ pid, name }: ServerRecord): Promise<boolean> {
  const commandLine =
    process.platform === 'linux'
      ? readFile(`/proc/${pid}/cmdline`, 'utf8')
      : run('ps', ['-ww', '-o', 'args=', '-p', `${pid}`]);
  return (await commandLine.catch(() => '')).includes(name);
}

/** A NATS server greets each connection with its name. */
async function answers({ port, name }: ServerRecord): Promise<boolean> {
  const socket = connect(port, HOST).on('error', () => undefined);
  try {
    const [greeting] = await once(socket, 'data', { signal: AbortSignal.timeout(1000) });
    return String(greeting).includes(name);
  } catch {
    return false;
  } finally {
    socket.destroy();
  }
}

/** False if the process ends first. */
async function becomesReady(server: ServerRecord, folder: string, isAlive: () => Promise<boolean>): Promise<boolean> {
  for (const end = Date.now() + START_LIMIT_MS; Date.now() < end; await sleep(25)) {
    if (await answers(server)) return true;
    if (!(await isAlive())) return false;
  }
  const remedy = `See ${folder}/server.log, and end that process if it is stuck.`;
  throw new SamesayError('unavailable', `nats-server (pid ${server.pid}) runs but does not answer. ${remedy}`);
}

/** The given port if it is free, else any. */
async function freePort(preferred: number): Promise<number> {
  const listener = createServer();
  try {
    await once(listener.listen(preferred, HOST), 'listening');
  } catch (error) {
    if (preferred === 0) throw error;
    return freePort(0);
  }
  const { port } = listener.address() as AddressInfo;
  listener.close();
  return port;
}

const isAlive = (child: ChildProcess): boolean => child.exitCode === null && child.signalCode === null;

async function stopChild(child: ChildProcess): Promise<void> {
  if (!isAlive(child)) return;
  const timer = setTimeout(() => child.kill('SIGKILL'), STOP_LIMIT_MS);
  child.kill('SIGTERM');
  await once(child, 'exit');
  clearTimeout(timer);
}

async function start(folder: string, preferredPort: number): Promise<LocalNats> {
  const program = await obtainNatsServer();
  const name = `samesay-${randomBytes(8).toString('hex')}`;
  const port = await freePort(preferredPort);
  const args = ['--jetstream', '--store_dir', folder, '--addr', HOST, '--port', `${port}`, '--name', name];
  const log = openSync(`${folder}/server.log`, 'w');
  // Detached, since other commands share it: this one's Ctrl-C must not reach it.
  const child = spawn(program, args, { cwd: folder, detached: true, stdio: ['ignore', log, log] });
  closeSync(log);
  await once(child, 'spawn');
  child.unref();

  const server: ServerRecord = { name, port, pid: child.pid as number };
  try {
    await writeFile(`${folder}/server.json.new`, encodeStored(server));
    await rename(`${folder}/server.json.new`, `${folder}/server.json`);
    if (!(await becomesReady(server, folder, async () => isAlive(child)))) {
      const lastLine = (await readFile(`${folder}/server.log`, 'utf8')).trim().split('\n').at(-1);
      throw new SamesayError('unavailable', `nats-server ended at start (${lastLine}). See ${folder}/server.log.`);
    }
  } catch (error) {
    await stopChild(child);
    throw error;
  }
  return { address: `${HOST}:${port}`, pid: server.pid, started: true, stop: () => stopChild(child) };
}

/** Starts or attaches to the one loopback nats-server of this SAMESAY_HOME. */
export async function localNats(): Promise<LocalNats> {
  const folder = homePath('nats');
  return withLock(folder, async () => {
    await mkdir(folder, { recursive: true, mode: 0o700 });
    const path = `${folder}/server.json`;
    const known = existsSync(path) ? decodeStored<ServerRecord>(await readFile(path, 'utf8'), path) : undefined;
    // A live server that is slow to answer is waited for: two on one store would damage it.
    if (known && (await becomesReady(known, folder, () => isRunning(known)))) {
      return { address: `${HOST}:${known.port}`, pid: known.pid, started: false, stop: async () => undefined };
    }
    return start(folder, known?.port ?? 0);
  });
}
