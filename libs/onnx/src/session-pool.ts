import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { currentCaller, Lanes } from '@samesay/access';
import { SamesayError } from '@samesay/errors';
import { packagePath } from '@samesay/provision';
import type { Tensor } from '@samesay/tensors';
import type { Values } from './graph-writer';
import { obtainRuntime, type Device } from './runtime';

export type Feeds = Record<string, { shape: number[]; data: Values }>;
export type Outputs = Record<string, Tensor>;

export interface Task {
  path: string;
  feeds: Feeds;
}

export type Reply = { outputs: Outputs } | { failure: string };

export interface WorkerSettings {
  runtimeFolder: string;
  device: Device;
  maxSessions: number;
}

interface Ticket {
  task: Task;
  signal?: AbortSignal;
  resolve(outputs: Outputs): void;
  reject(error: unknown): void;
}

interface Thread {
  worker: Worker;
  sent: Ticket[];
}

// A thread holds its next tasks too, so that it never waits for this one to get a core.
const TASKS_PER_THREAD: number = 3;

/** Runs ONNX graphs on single-threaded workers, started as the load needs them. An idle pool lets the process exit. */
export class SessionPool {
  private readonly threads: Set<Thread> = new Set();
  private readonly waiting: Lanes<Ticket> = new Lanes();
  private runtimeFolder?: Promise<string>;
  private closed: boolean = false;

  constructor(
    readonly device: Device = 'cpu',
    private readonly size: number = availableParallelism(),
    private readonly maxSessions: number = 8,
  ) {}

  get runsWaiting(): number {
    return this.waiting.size;
  }

  /** A bulk caller's run yields to the others. One whose signal fires before a thread takes it is dropped. */
  async run(path: string, feeds: Feeds, signal?: AbortSignal): Promise<Outputs> {
    this.runtimeFolder ??= obtainRuntime(this.device).catch((error: unknown) => {
      this.runtimeFolder = undefined;
      throw error;
    });
    const settings = { runtimeFolder: await this.runtimeFolder, device: this.device, maxSessions: this.maxSessions };
    if (this.closed) throw stopped();
    return new Promise((resolve, reject) => {
      this.waiting.of(currentCaller().isBulk).add({ task: { path, feeds }, signal, resolve, reject });
      this.dispatch(settings);
    });
  }

  /** Lets each thread finish: ending one in the middle of a run would abort the process. */
  async close(): Promise<void> {
    this.closed = true;
    while (this.waiting.size > 0) this.waiting.take()?.reject(stopped());
    await Promise.all(
      [...this.threads].map(({ worker }) => {
        worker.ref();
        worker.postMessage(null);
        return once(worker, 'exit');
      }),
    );
  }

  private dispatch(settings: WorkerSettings): void {
    while (this.waiting.size > 0) {
      let thread = [...this.threads].sort((x, y) => x.sent.length - y.sent.length).at(0);
      if (!thread || (thread.sent.length > 0 && this.threads.size < this.size)) thread = this.startThread(settings);
      if (thread.sent.length >= TASKS_PER_THREAD) return;
      const ticket = this.waiting.take() as Ticket;
      if (ticket.signal?.aborted) {
        ticket.reject(ticket.signal.reason);
        continue;
      }
      thread.sent.push(ticket);
      thread.worker.ref();
      thread.worker.postMessage(ticket.task);
    }
  }

  private startThread(settings: WorkerSettings): Thread {
    const worker = new Worker(packagePath('dist', 'session-worker.js'), { workerData: settings, execArgv: [] });
    const thread: Thread = { worker, sent: [] };
    worker.on('message', (reply: Reply) => {
      const [ticket] = thread.sent.splice(0, 1);
      if ('outputs' in reply) ticket.resolve(reply.outputs);
      else ticket.reject(new SamesayError('internal', `ONNX Runtime failed: ${reply.failure}`));
      if (thread.sent.length === 0 && !this.closed) worker.unref();
      this.dispatch(settings);
    });
    worker.on('error', (error) => {
      this.threads.delete(thread);
      for (const ticket of thread.sent)
        ticket.reject(new SamesayError('internal', `A model thread failed: ${error.message}`));
      this.dispatch(settings);
    });
    worker.on('exit', () => this.threads.delete(thread));
    worker.unref();
    this.threads.add(thread);
    return thread;
  }
}

function stopped(): SamesayError {
  return new SamesayError('unavailable', 'The models are shutting down. Try again.');
}
