import { SamesayError, setting } from '@samesay/system';
import { JobQueue } from './job-queue';
import { filesIdOf, hasEnded, holdsInputs, type JobRecord, type Progress } from './job-record';
import { isOutage, type Nats } from './nats';
import { Objects } from './objects';
import { Records } from './records';
import { currentTenant, decodeStored, encodeStored } from './stored';

/** Sent on a job's subject: with progress, or without to say that its record has changed. */
interface JobEvent {
  claim?: string;
  progress?: Progress;
}

/** Events are not stored, so a watcher also reads the record this often. */
const REREAD_MS = 2000;

export type JobFiles = Pick<JobRecord, 'id' | 'filesId' | 'inputs'>;

export const inputObject = (job: JobFiles, name: string): string => `${filesIdOf(job)}/inputs/${name}`;
/** Each attempt has its own, so that one which has lost the job cannot overwrite the winner's. */
export const resultObject = ({ id, claim }: JobRecord): string => `${id}/results/${claim}`;
export const removedObject = (job: JobRecord): string => `${resultObject(job)}-removed`;
const eventSubject = (id: string): string => `samesay.events.${currentTenant()}.${id}`;

const isJobId = (id: string): boolean => /^[0-9a-f]{16}(\.[0-9a-f]{32})?$/.test(id);

function noSuchJob(id: string): never {
  throw new SamesayError('not-found', `There is no job "${id}". \`samesay jobs list\` shows the jobs.`);
}

/** Where jobs live in NATS. Shared by those who submit them and those who run them. */
export class JobStorage {
  /** How long a job is kept once it has ended; 0 for ever. */
  readonly retentionMs: number = setting('SAMESAY_JOB_RETENTION_MS');

  private constructor(
    readonly nats: Nats,
    readonly queue: JobQueue,
    readonly records: Records<JobRecord>,
    readonly files: Objects,
  ) {}

  static async open(nats: Nats): Promise<JobStorage> {
    return new JobStorage(
      nats,
      await JobQueue.open(nats),
      await Records.open(nats, 'samesay-jobs'),
      await Objects.open(nats, 'samesay-job-files'),
    );
  }

  async get(id: string): Promise<JobRecord> {
    return (isJobId(id) && (await this.records.get(id))) || noSuchJob(id);
  }

  /** `edit` returns the fields to set, or undefined to set none. A job that has ended never changes. */
  async change(id: string, edit: (job: JobRecord) => Partial<JobRecord> | undefined): Promise<JobRecord> {
    if (!isJobId(id)) noSuchJob(id);
    const job = await this.records.change(id, (current = noSuchJob(id)) => {
      const fields = hasEnded(current) ? undefined : edit(current);
      return fields ? this.stamped({ ...current, ...fields }) : current;
    });
    this.announce(id, {});
    return job;
  }

  /** Safe to repeat: the record names the one message that counts. */
  async enqueue(job: JobRecord): Promise<void> {
    const sequence = await this.queue.add(job);
    await this.records.change(job.id, (current) =>
      current && current.sequence === undefined && !hasEnded(current) ? { ...current, sequence } : current,
    );
  }

  announce(id: string, event: JobEvent): void {
    if (this.nats.online && !this.nats.connection.isClosed()) {
      this.nats.connection.publish(eventSubject(id), encodeStored(event));
    }
  }

  async removeInputs(job: JobFiles): Promise<void> {
    for (const name of job.inputs) await this.files.remove(inputObject(job, name));
  }

  async removeResults(job: JobRecord): Promise<void> {
    if (job.hasResult) await this.files.remove(resultObject(job));
    if (job.hasRemoved) await this.files.remove(removedObject(job));
  }

  /** The record goes first, so that none is ever seen without its files. A worker that holds the job stops. */
  async remove(job: JobRecord): Promise<void> {
    await this.records.erase(job.id, ({ filesId }) => filesId === job.filesId);
    this.announce(job.id, {});
    await this.removeResults(job);
    if (holdsInputs(job)) await this.removeInputs(job);
  }

  /** Waits through outages of NATS. */
  async *watch(id: string, signal?: AbortSignal): AsyncIterable<JobRecord> {
    let job = await this.get(id);
    let live: JobEvent | undefined;
    let [isStale, hasNews] = [true, true];
    let wake = (): void => undefined;
    const notice = (event: JobEvent = {}): void => {
      if (event.progress) live = event;
      else isStale = true;
      hasNews = true;
      wake();
    };
    const subscription = this.nats.connection.subscribe(eventSubject(id), {
      callback: (error, message) => notice(error ? {} : readEvent(message.string())),
    });
    const reread = (): void => notice();
    const timer = setInterval(reread, REREAD_MS);
    signal?.addEventListener('abort', reread);
    try {
      for (let shown = ''; ;) {
        if (!hasNews) await new Promise<void>((resolve) => (wake = resolve));
        hasNews = false;
        signal?.throwIfAborted();
        if (isStale) {
          isStale = false;
          job = await this.getOr(id, job);
        }
        const view = job.state === 'running' && live?.claim === job.claim ? { ...job, progress: live?.progress } : job;
        const look = JSON.stringify([view.state, view.attempts, view.claim, view.progress]);
        if (look !== shown) yield view;
        shown = look;
        if (hasEnded(job)) return;
      }
    } finally {
      clearInterval(timer);
      signal?.removeEventListener('abort', reread);
      subscription.unsubscribe();
    }
  }

  private stamped(job: JobRecord): JobRecord {
    const updatedAt = Date.now();
    if (!hasEnded(job)) return { ...job, updatedAt };
    const expiresAt = this.retentionMs > 0 ? updatedAt + this.retentionMs : undefined;
    return { ...job, updatedAt, expiresAt, retryReason: undefined };
  }

  private getOr(id: string, duringOutage: JobRecord): Promise<JobRecord> {
    return this.get(id).catch((error: unknown) => {
      if (isOutage(error) && !this.nats.connection.isClosed()) return duringOutage;
      throw error;
    });
  }
}

/** An event that cannot be read still prompts a read of the record, which gives the clear error. */
function readEvent(text: string): JobEvent {
  try {
    return decodeStored(text, "A job's event");
  } catch {
    return {};
  }
}
