import { RetentionPolicy } from '@nats-io/jetstream';
import { SamesayError } from '@samesay/errors';
import { hasEnded, type JobRecord, type Progress } from './job-record';
import { isOutage, type Nats } from './nats';
import { Objects } from './objects';
import { Records } from './records';
import { decodeStored, encodeStored, TENANT } from './stored';

/** Sent on a job's subject: with progress, or without to say that its record has changed. */
interface JobEvent {
  claim?: string;
  progress?: Progress;
}

export const QUEUE_STREAM: string = 'samesay-queue';
/** Events are not stored, so a watcher also reads the record this often. */
const REREAD_MS: number = 2000;

export const queueSubject = (kind: string, tenant: string): string => `samesay.queue.${kind}.${tenant}`;
export const inputObject = (id: string, name: string): string => `${id}/inputs/${name}`;
/** Each attempt has its own, so that one which has lost the job cannot overwrite the winner's. */
export const resultObject = ({ id, claim }: JobRecord): string => `${id}/results/${claim}`;
const eventSubject = (id: string): string => `samesay.events.${TENANT}.${id}`;

export const isJobId = (id: string): boolean => /^[0-9a-f]{16}$/.test(id);

function noSuchJob(id: string): never {
  throw new SamesayError('not-found', `There is no job "${id}". \`samesay jobs list\` shows the jobs.`);
}

/** Where jobs live in NATS. Shared by those who submit them and those who run them. */
export class JobStorage {
  private constructor(
    readonly nats: Nats,
    readonly records: Records<JobRecord>,
    readonly files: Objects,
  ) {}

  static async open(nats: Nats): Promise<JobStorage> {
    const { streams } = nats.admin;
    const queue = { name: QUEUE_STREAM, subjects: [queueSubject('*', '*')], retention: RetentionPolicy.Workqueue };
    // A stream that exists is left as it is, since an operator may have given it replicas or limits.
    await nats.ask(() => streams.info(QUEUE_STREAM).catch(() => streams.add(queue)));
    return new JobStorage(
      nats,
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
      return fields ? { ...current, ...fields, updatedAt: Date.now() } : current;
    });
    this.announce(id, {});
    return job;
  }

  announce(id: string, event: JobEvent): void {
    if (this.nats.online && !this.nats.connection.isClosed()) {
      this.nats.connection.publish(eventSubject(id), encodeStored(event));
    }
  }

  async removeInputs({ id, inputs }: Pick<JobRecord, 'id' | 'inputs'>): Promise<void> {
    for (const name of inputs) await this.files.remove(inputObject(id, name));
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
