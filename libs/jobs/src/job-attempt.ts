import { createWriteStream, existsSync } from 'node:fs';
import { mkdir, rename } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { asSamesayError, SamesayError, type ErrorKind } from '@samesay/errors';
import { homePath } from '@samesay/provision';
import { bytesOfFile } from './file-transfer';
import { checkPartSize, hasEnded, type JobRecord, type Progress } from './job-record';
import { inputObject, resultObject, type JobStorage } from './job-storage';
import { isOutage } from './nats';
import { ProgressReporter } from './progress-reporter';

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
}

export interface JobOutcome {
  /** A file to keep as the job's result. */
  resultPath?: string;
  summary: object;
  modelHash?: string;
}

/** Must return to the event loop more often than the ack wait, or its heartbeats stop. */
export type JobHandler<Parameters = unknown> = (context: JobContext<Parameters>) => Promise<JobOutcome>;

/** Another attempt would end the same way. */
const FINAL_KINDS: ErrorKind[] = ['invalid-input', 'too-large', 'not-found'];
const MAX_FAILURE_LENGTH: number = 4000;
const OUTAGE_PAUSE_MS: number = 250;

export const jobFolder = (...id: string[]): string => homePath('jobs', ...id);

/** One run of a handler on a job that this worker has claimed. */
export class JobAttempt {
  readonly progress: ProgressReporter;
  private readonly controller: AbortController = new AbortController();

  constructor(
    private readonly storage: JobStorage,
    private readonly job: JobRecord,
    private readonly stopping: AbortSignal,
    private readonly isLast: boolean,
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
    const job = await this.throughOutages(this.stopping, () =>
      this.storage.change(this.job.id, (current) => (current.claim === this.job.claim ? fields : undefined)),
    );
    const isKept = job.hasResult && job.claim === this.job.claim;
    if (outcome.hasResult && !isKept) await this.storage.files.remove(resultObject(this.job));
    return job;
  }

  private async succeed(handler: JobHandler): Promise<Partial<JobRecord>> {
    const { job, storage } = this;
    const { signal } = this.controller;
    const folder = jobFolder(job.id);
    const inputPath = (name: string): string => {
      if (job.inputs.includes(name)) return join(folder, 'inputs', name);
      throw new SamesayError('invalid-input', `The job has no file named "${name}". Submit it again with one.`);
    };
    await mkdir(join(folder, 'inputs'), { recursive: true, mode: 0o700 });
    for (const name of job.inputs) await this.throughOutages(signal, () => this.download(name, inputPath(name)));

    signal.throwIfAborted();
    const report = (progress: Progress): void => this.progress.report(progress);
    const { resultPath, summary, modelHash } = await handler({ job, signal, folder, inputPath, report });
    checkPartSize('summary', summary);
    if (resultPath)
      await this.throughOutages(signal, () => storage.files.put(resultObject(job), bytesOfFile(resultPath)));
    return { state: 'succeeded', summary, modelHash, hasResult: Boolean(resultPath) };
  }

  private afterFailure(error: unknown): Partial<JobRecord> {
    if (this.stopping.aborted) return { state: 'queued', attempts: this.job.attempts - 1 };
    const { kind, message } = asSamesayError(error);
    if (!this.isLast && !FINAL_KINDS.includes(kind)) return { state: 'queued' };
    return { state: 'failed', failure: { kind, message: message.slice(0, MAX_FAILURE_LENGTH) } };
  }

  private async download(name: string, path: string): Promise<void> {
    if (existsSync(path)) return;
    const bytes = this.storage.files.read(inputObject(this.job.id, name));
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
    await this.throughOutages(signal, watch).catch(() => undefined);
  }

  /** An outage of NATS is no fault of the job's, and must not cost it finished work. */
  private async throughOutages<Result>(signal: AbortSignal, work: () => Promise<Result>): Promise<Result> {
    for (;;) {
      try {
        return await work();
      } catch (error) {
        if (!isOutage(error) || signal.aborted || this.storage.nats.connection.isClosed()) throw error;
        await sleep(OUTAGE_PAUSE_MS);
      }
    }
  }
}
