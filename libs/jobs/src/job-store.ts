import { randomBytes } from 'node:crypto';
import { SamesayError } from '@samesay/errors';
import type { NamedFiles } from './file-transfer';
import { checkPartSize, checkWord, type JobRecord } from './job-record';
import { inputObject, JobStorage, queueSubject, resultObject } from './job-storage';
import type { Nats } from './nats';
import { encodeStored, TENANT } from './stored';
import { maxUploadBytes, withinUploadLimit } from './upload-limit';

function whyNoResult({ state, failure }: JobRecord): string {
  if (state === 'failed') return `it failed. ${failure?.message}`;
  if (state === 'succeeded') return 'it wrote no file. Its summary holds the outcome.';
  return state === 'cancelled' ? 'it was cancelled. Submit it again.' : `it is still ${state}. Wait for it to end.`;
}

export class JobStore {
  private readonly maxUploadBytes: number = maxUploadBytes();

  private constructor(private readonly storage: JobStorage) {}

  static async open(nats: Nats): Promise<JobStore> {
    return new JobStore(await JobStorage.open(nats));
  }

  /** Resolves once the job is stored and queued. If it rejects, what was stored is removed. */
  async submit<Parameters>(
    kind: string,
    parameters: Parameters,
    files: NamedFiles = [],
  ): Promise<JobRecord<Parameters>> {
    checkWord('kind', kind);
    checkPartSize('parameters', parameters);
    const { nats, records } = this.storage;
    const id = randomBytes(8).toString('hex');
    const inputs: string[] = [];
    try {
      for await (const { name, bytes } of withinUploadLimit(files, this.maxUploadBytes)) {
        checkWord('input name', name);
        inputs.push(name);
        await this.storage.files.put(inputObject(id, name), bytes);
      }
      const times = { createdAt: Date.now(), updatedAt: Date.now() };
      const job: JobRecord<Parameters> = { id, kind, parameters, inputs, state: 'queued', attempts: 0, ...times };
      await records.change(id, () => job);
      await nats.ask(() => nats.stream.publish(queueSubject(kind, TENANT), encodeStored({ id }), { msgID: id }));
      return job;
    } catch (error) {
      await Promise.allSettled([records.change(id, () => undefined), this.storage.removeInputs({ id, inputs })]);
      throw error;
    }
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
    await this.storage.removeInputs(job);
    return job;
  }

  /** Forgets a job that has ended, and its result. */
  async remove(job: JobRecord): Promise<void> {
    if (job.hasResult) await this.storage.files.remove(resultObject(job));
    await this.storage.records.change(job.id, () => undefined);
  }

  async *result(id: string): AsyncIterable<Uint8Array> {
    const job = await this.get(id);
    if (!job.hasResult) throw new SamesayError('not-found', `Job ${id} has no result: ${whyNoResult(job)}`);
    yield* this.storage.files.read(resultObject(job));
  }
}
