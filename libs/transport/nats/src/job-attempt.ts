import { setMaxListeners } from 'node:events';
import { createWriteStream, existsSync } from 'node:fs';
import { mkdir, rename } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { bytesOfFile } from '@samesay/rpc';
import { asSamesayError, dataPath, SamesayError } from '@samesay/system';
import {
  afterFailedAttempt,
  checkPartSize,
  filesIdOf,
  hasEnded,
  type JobRecord,
  type Progress,
  type RetryRules,
} from './job-record';
import { inputObject, removedObject, resultObject, type JobStorage } from './job-storage';
import { runShard } from './job-store';

const ANNOUNCE_EVERY_MS = 100;

/** Sends an attempt's progress to watchers as it comes, and to the job's record when asked. */
class ProgressReporter {
  latest?: Progress;
  private saved?: Progress;
  private announcedAt: number = 0;
  private isSaving: boolean = false;

  constructor(
    private readonly storage: JobStorage,
    private readonly job: JobRecord,
  ) {}

  report({ phase, done, total, secondsLeft }: Progress): void {
    const isNewPhase = phase !== this.latest?.phase;
    // An estimate from a rate of zero is not finite, and JSON would turn it into null.
    const finite = (value?: number): number | undefined => (Number.isFinite(value) ? value : undefined);
    this.latest = { phase, done: finite(done) ?? 0, total: finite(total), secondsLeft: finite(secondsLeft) };
    if (isNewPhase || Date.now() - this.announcedAt >= ANNOUNCE_EVERY_MS) this.announce();
  }

  /** Never rejects: progress that could not be saved is saved the next time. */
  async save(): Promise<void> {
    const progress = this.latest;
    if (progress === this.saved || this.isSaving) return;
    this.announce();
    this.isSaving = true;
    const isOurs = ({ claim, state }: JobRecord): boolean => claim === this.job.claim && state === 'running';
    await this.storage
      .change(this.job.id, (job) => (isOurs(job) ? { progress } : undefined))
      .then(
        () => (this.saved = progress),
        () => undefined,
      );
    this.isSaving = false;
  }

  private announce(): void {
    this.announcedAt = Date.now();
    this.storage.announce(this.job.id, { claim: this.job.claim, progress: this.latest });
  }
}

export interface JobContext<Parameters = unknown> {
  job: JobRecord<Parameters>;
  /** Fires when the job is cancelled, the worker stops, or another worker has taken the job over. */
  signal: AbortSignal;
  /** Kept between attempts, and removed when the job ends. Its subfolder `inputs` is taken. */
  folder: string;
  /** The local copy of one of `job.inputs`. */
  inputPath(name: string): string;
  /** Cheap enough to call for every row. */
  report(progress: Progress): void;
  /**
   * Has any worker of `SHARD_KIND` do part of the job, and gives its result. The result must depend on the arguments
   * alone: a shard that an earlier attempt asked for is not run again.
   */
  runShard(parameters: object, data: Uint8Array): Promise<Buffer>;
}

interface JobOutcome {
  /** A file to keep as the job's result. */
  resultPath?: string;
  keepsInputs?: boolean;
  summary: object;
  modelHash?: string;
}

/** Must return to the event loop more often than the ack wait, or its heartbeats stop. */
export type JobHandler<Parameters = unknown> = (context: JobContext<Parameters>) => Promise<JobOutcome>;

export const jobsFolder = (): string => dataPath('jobs');
export const folderOf = (job: JobRecord): string => join(jobsFolder(), filesIdOf(job));

/** Where a job may write the rows that it removed, to be kept beside its result. */
export const removedPath = (folder: string): string => join(folder, 'removed');

const isRemoved = (error: unknown): boolean => asSamesayError(error).kind === 'not-found';

/** One run of a handler on a job that this worker has claimed. */
export class JobAttempt {
  readonly progress: ProgressReporter;
  private readonly controller: AbortController = new AbortController();

  constructor(
    private readonly storage: JobStorage,
    private readonly job: JobRecord,
    private readonly stopping: AbortSignal,
    private readonly rules: RetryRules,
  ) {
    this.progress = new ProgressReporter(storage, job);
  }

  /** Gives the job as it stands afterwards. */
  async run(handler: JobHandler): Promise<JobRecord> {
    const stop = (): void => this.controller.abort();
    if (this.stopping.aborted) stop();
    this.stopping.addEventListener('abort', stop);
    void this.abortWhenLost();
    const outcome = await this.succeed(handler).catch((error: unknown) => this.afterFailure(error));
    this.stopping.removeEventListener('abort', stop);
    stop();

    const fields = { progress: this.progress.latest, ...outcome };
    const record = (): Promise<JobRecord> =>
      this.storage.change(this.job.id, (current) => (current.claim === this.job.claim ? fields : undefined));
    // An outage of NATS is no fault of the job's, and must not cost it finished work.
    const job = await this.storage.nats.throughOutages(this.stopping, record).catch((error: unknown): JobRecord => {
      if (isRemoved(error)) return { ...this.job, state: 'cancelled' };
      throw error;
    });
    const isKept = job.hasResult && job.claim === this.job.claim;
    if (!isKept) await this.storage.removeResults({ ...this.job, ...outcome });
    return job;
  }

  private async succeed(handler: JobHandler): Promise<Partial<JobRecord>> {
    const { job, storage } = this;
    const { signal } = this.controller;
    // Each shard in flight listens to it.
    setMaxListeners(0, signal);
    const folder = folderOf(job);
    const inputPath = (name: string): string => {
      if (job.inputs.includes(name)) return join(folder, 'inputs', name);
      throw new SamesayError('invalid-input', `The job has no file named "${name}". Submit it again with one.`);
    };
    await mkdir(join(folder, 'inputs'), { recursive: true, mode: 0o700 });
    for (const name of job.inputs)
      await this.storage.nats.throughOutages(signal, () => this.download(name, inputPath(name)));

    signal.throwIfAborted();
    const report = (progress: Progress): void => this.progress.report(progress);
    const shard: JobContext['runShard'] = (parameters, data) => runShard(storage, job, { parameters, data }, signal);
    const context = { job, signal, folder, inputPath, report, runShard: shard };
    const { resultPath, summary, modelHash, keepsInputs } = await handler(context);
    checkPartSize('summary', summary);
    const keep = (name: string, path: string): Promise<void> =>
      storage.nats.throughOutages(signal, () => storage.files.put(name, bytesOfFile(path)));
    const hasRemoved = existsSync(removedPath(folder)) || undefined;
    if (resultPath) await keep(resultObject(job), resultPath);
    if (hasRemoved) await keep(removedObject(job), removedPath(folder));
    return { state: 'succeeded', summary, modelHash, hasResult: Boolean(resultPath), hasRemoved, keepsInputs };
  }

  private afterFailure(error: unknown): Partial<JobRecord> {
    if (this.stopping.aborted) return { state: 'queued', attempts: this.job.attempts - 1 };
    return afterFailedAttempt({ ...this.job, progress: this.progress.latest }, asSamesayError(error), this.rules);
  }

  private async download(name: string, path: string): Promise<void> {
    if (existsSync(path)) return;
    const bytes = this.storage.files.read(inputObject(this.job, name));
    await pipeline(bytes, createWriteStream(`${path}.part`), { signal: this.controller.signal });
    await rename(`${path}.part`, path);
  }

  private async abortWhenLost(): Promise<void> {
    const { signal } = this.controller;
    const watch = async (): Promise<void> => {
      for await (const job of this.storage.watch(this.job.id, signal)) {
        if (hasEnded(job) || job.claim !== this.job.claim) this.controller.abort();
      }
    };
    // Without the watch the attempt only runs longer than it needs to: its outcome is checked against the record.
    await this.storage.nats
      .throughOutages(signal, watch)
      .catch((error: unknown) => isRemoved(error) && this.controller.abort());
  }
}
