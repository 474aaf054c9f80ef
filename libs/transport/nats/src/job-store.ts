import { createHash, randomBytes } from 'node:crypto';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { finished } from 'node:stream/promises';
import { tapped, withinUploadLimit, type NamedFile, type NamedFiles } from '@samesay/rpc';
import { SamesayError, setting } from '@samesay/system';
import { checkPartSize, checkWord, hasEnded, parentOf, type JobRecord } from './job-record';
import { inputObject, JobStorage, removedObject, resultObject, type JobFiles } from './job-storage';
import type { Nats } from './nats';

interface Submission {
  kind: string;
  parameters: unknown;
  files: NamedFiles;
  /** For a job whose id is not random. `request` goes into its fingerprint. */
  keyed?: { id: string; request: string };
  /** Whether a job that already has the id gives way. By default none does. */
  replaces?(earlier: JobRecord): boolean;
}

function digestOf(...parts: (string | Uint8Array)[]): string {
  return parts.reduce((hash, part) => hash.update(part), createHash('sha256')).digest('hex');
}

const discard = ({ bytes }: NamedFile): Promise<void> => finished(Readable.from(bytes).resume());

/** Reads the files to their ends, through `take`. Neither their order nor their chunks change the result. */
async function fingerprintOf(
  request: string,
  files: NamedFiles,
  take: (file: NamedFile) => Promise<void> = discard,
): Promise<string> {
  const digests: string[] = [];
  for await (const { name, bytes } of files) {
    const hash = createHash('sha256');
    await take({ name, bytes: tapped(bytes, (chunk) => hash.update(chunk)) });
    digests.push(`${name} ${hash.digest('hex')}`);
  }
  return digestOf(JSON.stringify([request, ...digests.sort()]));
}

/**
 * Stores the inputs and then the record, and does not queue the job. Of submissions that race for an id, one is kept,
 * and all get its job. `fingerprint` is this submission's own.
 */
export async function storeJob(
  storage: JobStorage,
  { kind, parameters, files, keyed, replaces }: Submission,
): Promise<{ job: JobRecord; fingerprint?: string }> {
  checkPartSize('parameters', parameters);
  const fresh = randomBytes(8).toString('hex');
  const own: JobFiles = keyed ? { id: keyed.id, filesId: fresh, inputs: [] } : { id: fresh, inputs: [] };
  const store = ({ name, bytes }: NamedFile): Promise<void> => {
    checkWord('input name', name);
    own.inputs.push(name);
    return storage.files.put(inputObject(own, name), bytes);
  };
  const digest = await fingerprintOf(keyed?.request ?? '', files, store).catch(async (error: unknown) => {
    await storage.removeInputs(own).catch(() => undefined);
    throw error;
  });

  const [now, fingerprint] = [Date.now(), keyed && digest];
  const made: JobRecord = {
    ...own,
    kind,
    parameters,
    fingerprint,
    state: 'queued',
    attempts: 0,
    createdAt: now,
    updatedAt: now,
  };
  // If this fails the record may have been written all the same, so the inputs are left for the sweep to judge.
  const job = await storage.records.change(own.id, (earlier) => (earlier && !replaces?.(earlier) ? earlier : made));
  if (job !== made) await storage.removeInputs(own);
  return { job, fingerprint };
}

export interface Idempotency {
  key: string;
  /** What the caller asked for, before any name in it was resolved. */
  request: string;
}

const MAX_KEY_CHARACTERS = 256;

function idOf({ key }: Idempotency): string {
  if (key.length <= MAX_KEY_CHARACTERS) return digestOf(key).slice(0, 16);
  const sizes = `${key.length} characters, over the limit of ${MAX_KEY_CHARACTERS}`;
  throw new SamesayError('invalid-input', `The idempotency key has ${sizes}. Give a shorter one, such as a UUID.`);
}

function whyNoResult({ state, failure }: JobRecord): string {
  if (state === 'failed') return `it failed. ${failure?.message}`;
  if (state === 'succeeded') return 'it wrote no file. Its summary holds the outcome.';
  return state === 'cancelled' ? 'it was cancelled. Submit it again.' : `it is still ${state}. Wait for it to end.`;
}

export class JobStore {
  private readonly maxQueued: number = setting('SAMESAY_MAX_QUEUED_JOBS');

  private constructor(private readonly storage: JobStorage) {}

  static async open(nats: Nats): Promise<JobStore> {
    return new JobStore(await JobStorage.open(nats));
  }

  /** Resolves once the job is stored and queued. A submission that repeats an earlier one's key gives that job. */
  async submit<Parameters>(
    kind: string,
    parameters: Parameters,
    given: NamedFiles = [],
    idempotency?: Idempotency,
  ): Promise<JobRecord<Parameters>> {
    checkWord('kind', kind);
    const { storage } = this;
    const files = withinUploadLimit(given);
    const keyed = idempotency && { id: idOf(idempotency), request: idempotency.request };
    const earlier = keyed && (await storage.records.get(keyed.id));
    if (!earlier) await this.checkRoom(kind);
    const { job, fingerprint } = earlier
      ? { job: earlier, fingerprint: await fingerprintOf(keyed.request, files) }
      : await storeJob(storage, { kind, parameters, files, keyed });
    if (job.fingerprint !== fingerprint) {
      const cause = `The idempotency key belongs to job ${job.id}, which has other options or files.`;
      throw new SamesayError('invalid-input', `${cause} Give each submission its own key.`);
    }
    if (job.state === 'queued' && job.sequence === undefined) await storage.enqueue(job);
    return job as JobRecord<Parameters>;
  }

  get(id: string): Promise<JobRecord> {
    return this.storage.get(id);
  }

  /** Latest first. */
  async list(): Promise<JobRecord[]> {
    return (await this.storage.records.all()).reverse().sort((a, b) => b.createdAt - a.createdAt);
  }

  /** The job as it is, then as it changes, until it has ended. A slow reader skips to the latest. */
  watch(id: string, signal?: AbortSignal): AsyncIterable<JobRecord> {
    return this.storage.watch(id, signal);
  }

  /** A job that has ended is returned as it is. */
  async cancel(id: string): Promise<JobRecord> {
    const job = await this.storage.change(id, () => ({ state: 'cancelled' }));
    if (!job.keepsInputs) await this.storage.removeInputs(job);
    // One that a worker has begun stays in the queue, so that a worker clears up after it.
    if (!job.claim && job.sequence) await this.storage.queue.remove(job.sequence);
    return job;
  }

  async *result(id: string, { removed }: { removed?: boolean } = {}): AsyncIterable<Uint8Array> {
    const job = await this.get(id);
    if (!job.hasResult) throw new SamesayError('not-found', `Job ${id} has no result: ${whyNoResult(job)}`);
    if (removed && !job.hasRemoved)
      throw new SamesayError('not-found', `Job ${id} kept no removed rows. Submit it again with \`withRemoved\`.`);
    yield* this.storage.files.read((removed ? removedObject : resultObject)(job));
  }

  async *input(id: string, name: string): AsyncIterable<Uint8Array> {
    const job = await this.get(id);
    if (!job.keepsInputs) throw new SamesayError('not-found', `Job ${id} has not kept its file. Send the file again.`);
    yield* this.storage.files.read(inputObject(job, name));
  }

  private async checkRoom(kind: string): Promise<void> {
    const unended = await this.storage.queue.count(kind);
    if (unended < this.maxQueued) return;
    const cause = `${unended} ${kind} jobs are queued or running, and the limit is ${this.maxQueued}.`;
    throw new SamesayError(
      'overloaded',
      `${cause} Submit this one later, add workers, or raise SAMESAY_MAX_QUEUED_JOBS.`,
    );
  }
}

/** A shard is a job of this kind, with one input, "data". */
export const SHARD_KIND = 'shard';

const REMOVALS_AT_ONCE = 16;

interface Shard {
  parameters: object;
  data: Uint8Array;
}

const wentWrong = (shard: JobRecord): boolean => hasEnded(shard) && shard.state !== 'succeeded';

/** Its id comes from its content, so asking for it again finds it, whether it is queued, running or done. */
async function submitShard(storage: JobStorage, parent: JobRecord, { parameters, data }: Shard): Promise<JobRecord> {
  const id = `${parent.id}.${digestOf(JSON.stringify(parameters), data).slice(0, 32)}`;
  let shard = await storage.records.get(id);
  if (!shard || wentWrong(shard)) {
    const files = [{ name: 'data', bytes: Readable.from([data]) }];
    const submission = { kind: SHARD_KIND, parameters, files, keyed: { id, request: '' }, replaces: wentWrong };
    shard = (await storeJob(storage, submission)).job;
  }
  if (shard.state === 'queued' && shard.sequence === undefined) await storage.enqueue(shard);
  return shard;
}

export async function runShard(
  storage: JobStorage,
  parent: JobRecord,
  work: Shard,
  signal: AbortSignal,
): Promise<Buffer> {
  const { nats, files } = storage;
  const shard = await nats.throughOutages(signal, async () => {
    signal.throwIfAborted();
    let latest = await submitShard(storage, parent, work);
    if (!hasEnded(latest)) for await (const news of storage.watch(latest.id, signal)) latest = news;
    return latest;
  });
  if (shard.hasResult) return nats.throughOutages(signal, () => buffer(files.read(resultObject(shard))));
  const { kind, message } = shard.failure ?? { kind: 'internal', message: `Shard ${shard.id} ended with no result.` };
  throw new SamesayError(kind, message);
}

/** For a job that has ended. Until then its finished shards are what lets an attempt on any machine resume. */
export async function removeShards(storage: JobStorage, job: JobRecord): Promise<void> {
  if (parentOf(job)) return;
  const shards = Readable.from(storage.records.under(job.id));
  await shards.forEach((shard: JobRecord) => storage.remove(shard), { concurrency: REMOVALS_AT_ONCE });
}
