import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import type { Tensor } from '@samesay/math';
import { currentCaller, Lanes, SamesayError, packagePath } from '@samesay/system';
import type { Values } from './graph-writer';
import { obtainRuntime, type Device } from './runtime';

export type Feeds = Record<string, { shape: number[]; data: Values }>;
export type Outputs = Record<string, Tensor>;

export interface Task {
  path: string;
  feeds: Feeds;
  /** By default, all. */
  outputs?: string[];
  /** How many cores share the run. By default, one. */
  cores?: number;
  /** The threads all read the weights from their file, and keep no copy each. */
  sharesWeights?: boolean;
}

/** How items share one run. An item's result must not depend on the others. */
export interface Packer<Item, Result> {
  /** Whether a run gives the same bits on any number of cores. */
  maySpread?: boolean;
  fits(items: Item[]): boolean;
  task(items: Item[]): Task;
  /** Of the item at this place in the run. */
  result(outputs: Outputs, place: number): Result;
}

export type Reply = { outputs: Outputs } | { failure: string };

export interface WorkerSettings {
  runtimeFolder: string;
  device: Device;
  maxSessions: number;
}

interface QueuedItem {
  packer: Packer<unknown, unknown>;
  item: unknown;
  isBulk: boolean;
  signal?: AbortSignal;
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

interface Thread {
  worker: Worker;
  /** The items of each run that it holds. */
  sent: QueuedItem[][];
}

// A thread holds its next run too, so that it never waits for this one to get a core.
const RUNS_PER_THREAD = 2;
// A run on several cores needs a session of its own, which only callers who keep coming one at a time repay.
const LONE_RUNS_BEFORE_SPREADING = 8;
// A guess at where one pair's products become too small to share. Only two cores were measured.
const MOST_CORES_PER_RUN = 4;

const ALONE: Packer<Task, Outputs> = { fits: () => false, task: ([task]) => task, result: (outputs) => outputs };

/** Runs ONNX graphs on a worker for each core, started as the load needs them. An idle pool lets the process exit. */
export class SessionPool {
  private readonly threads: Set<Thread> = new Set();
  private readonly waiting: Lanes<QueuedItem> = new Lanes();
  private runtimeFolder?: Promise<string>;
  private closed: boolean = false;
  private loneRuns: number = 0;

  constructor(
    readonly device: Device = 'cpu',
    readonly size: number = availableParallelism(),
    private readonly maxSessions: number = 8,
  ) {}

  get runsWaiting(): number {
    return this.waiting.size;
  }

  run(path: string, feeds: Feeds, signal?: AbortSignal, sharesWeights?: boolean): Promise<Outputs> {
    return this.runPacked(ALONE, { path, feeds, sharesWeights }, signal);
  }

  /**
   * Runs the item with others of its packer that are waiting. A bulk caller's yields to the rest.
   * One whose signal fires before a thread takes it is dropped.
   */
  async runPacked<Item, Result>(packer: Packer<Item, Result>, item: Item, signal?: AbortSignal): Promise<Result> {
    this.runtimeFolder ??= obtainRuntime(this.device).catch((error: unknown) => {
      this.runtimeFolder = undefined;
      throw error;
    });
    const settings = { runtimeFolder: await this.runtimeFolder, device: this.device, maxSessions: this.maxSessions };
    if (this.closed) throw stopped();
    return new Promise((resolve, reject) => {
      const { isBulk } = currentCaller();
      this.waiting.of(isBulk).add({ packer, item, isBulk, signal, resolve, reject });
      // Later, so that items which come together can go together.
      queueMicrotask(() => this.dispatch(settings));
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
      if (thread.sent.length >= RUNS_PER_THREAD) return;
      const queued = this.waiting.take() as QueuedItem;
      if (queued.signal?.aborted) {
        queued.reject(queued.signal.reason);
        continue;
      }
      const batch = this.batchWith(queued);
      const cores = this.coresFor(queued);
      thread.sent.push(batch);
      thread.worker.ref();
      thread.worker.postMessage({ ...queued.packer.task(batch.map(({ item }) => item)), cores });
    }
  }

  /** A run that has the pool to itself takes the idle threads' cores, so that its caller waits less. */
  private coresFor({ packer }: QueuedItem): number {
    const others = [...this.threads].reduce((sum, { sent }) => sum + sent.length, this.waiting.size);
    // One caller may have two runs under way: a pair's, and that of its vectors.
    this.loneRuns = others > 1 ? 0 : this.loneRuns + Number(others === 0);
    const isLone = others === 0 && this.loneRuns > LONE_RUNS_BEFORE_SPREADING;
    const spreads = isLone && packer.maySpread && this.device === 'cpu';
    return spreads ? Math.min(this.size, MOST_CORES_PER_RUN) : 1;
  }

  private batchWith(first: QueuedItem): QueuedItem[] {
    const [batch, lane] = [[first], this.waiting.of(first.isBulk)];
    for (const other of lane) {
      if (other.packer !== first.packer || other.signal?.aborted) continue;
      if (!first.packer.fits([...batch, other].map(({ item }) => item))) break;
      batch.push(other);
      lane.delete(other);
    }
    return batch;
  }

  private startThread(settings: WorkerSettings): Thread {
    const worker = new Worker(packagePath('dist', 'session-worker.js'), { workerData: settings, execArgv: [] });
    const thread: Thread = { worker, sent: [] };
    worker.on('message', (reply: Reply) => {
      thread.sent.shift()?.forEach(({ packer, resolve, reject }, place) => {
        if ('outputs' in reply) resolve(packer.result(reply.outputs, place));
        else reject(new SamesayError('internal', `ONNX Runtime failed: ${reply.failure}`));
      });
      if (thread.sent.length === 0 && !this.closed) worker.unref();
      this.dispatch(settings);
    });
    worker.on('error', (error) => {
      this.threads.delete(thread);
      for (const queued of thread.sent.flat())
        queued.reject(new SamesayError('internal', `A model thread failed: ${error.message}`));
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
