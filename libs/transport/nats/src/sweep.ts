import { readdir, rm, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Log } from '@samesay/rpc';
import { messageOf } from '@samesay/system';
import { jobsFolder } from './job-attempt';
import { filesIdOf, hasEnded, holdsInputs, parentOf, type JobRecord } from './job-record';
import { inputObject, JobStorage, removedObject, resultObject } from './job-storage';
import { MODELS_BUCKET, uploadsFolder } from './model-registry';
import type { Nats } from './nats';
import { fullName, Objects } from './objects';

const HOUR_MS = 3_600_000;
/** What no record names may yet be part of an upload under way. */
const LEFTOVER_MS: number = 24 * HOUR_MS;
const LEAST_INTERVAL_MS = 1000;

const swept: WeakSet<Nats> = new WeakSet();

async function isDue({ records }: JobStorage, job: JobRecord): Promise<boolean> {
  const parentId = parentOf(job);
  if (!parentId) return (job.expiresAt ?? Infinity) <= Date.now();
  const parent = await records.get(parentId);
  return !parent || hasEnded(parent);
}

/** A submitter that is killed between the record and the queue leaves a job that no worker would hear of. */
async function requeueIfLost(storage: JobStorage, job: JobRecord): Promise<void> {
  const { id, state, sequence } = job;
  if (sequence === undefined) return state === 'queued' ? storage.enqueue(job) : undefined;
  if (await storage.queue.has(sequence)) return;
  const forgetSequence = (current?: JobRecord): JobRecord | undefined =>
    current?.sequence === sequence && !hasEnded(current) ? { ...current, sequence: undefined } : current;
  const latest = await storage.records.change(id, forgetSequence);
  if (latest && latest.sequence === undefined) await storage.enqueue(latest);
}

async function pathsIn(parent: string): Promise<string[]> {
  return (await readdir(parent).catch(() => [])).map((name) => join(parent, name));
}

/**
 * For every tenant: removes jobs that have expired, and what killed or cancelled work has left in NATS and in this
 * machine's `folders`. Leftovers that no record accounts for go once they are `leftoverMs` old. Sweeps may run side by side.
 */
export async function sweep(nats: Nats, options: { leftoverMs?: number; folders?: string[] } = {}): Promise<void> {
  const { leftoverMs = LEFTOVER_MS, folders: parents = [jobsFolder(), uploadsFolder()] } = options;
  const before = Date.now() - leftoverMs;
  // Listed before the records are read, so that each folder's job is among them.
  const folders = (await Promise.all(parents.map(pathsIn))).flat();
  const storage = await JobStorage.open(nats);
  const wanted = new Set<string>();
  const hasOwnerEnded = new Map<string, boolean>();
  await storage.records.visitEveryTenant(async (job) => {
    hasOwnerEnded.set(filesIdOf(job), hasEnded(job));
    if (await isDue(storage, job)) return storage.remove(job);
    wanted.add(fullName(resultObject(job))).add(fullName(removedObject(job)));
    if (holdsInputs(job)) for (const name of job.inputs) wanted.add(fullName(inputObject(job, name)));
    if (!hasEnded(job)) await requeueIfLost(storage, job);
  });

  await storage.files.sweep(before, (name) => wanted.has(name));
  await (await Objects.open(nats, MODELS_BUCKET)).sweep(before);
  for (const path of folders) {
    const changedAt = (await stat(path).catch(() => undefined))?.mtimeMs ?? Infinity;
    if (hasOwnerEnded.get(basename(path)) ?? changedAt <= before) await rm(path, { recursive: true, force: true });
  }
}

/** Sweeps now and then every hour, once for each connection, until that closes. */
export function keepSweeping({ nats, retentionMs }: JobStorage, log?: Log): void {
  if (swept.has(nats)) return;
  swept.add(nats);
  const intervalMs = Math.max(Math.min(retentionMs || HOUR_MS, HOUR_MS), LEAST_INTERVAL_MS);
  const isOpen = (): boolean => !nats.connection.isClosed();
  void (async (): Promise<void> => {
    for (; isOpen(); await sleep(intervalMs, undefined, { ref: false })) {
      await sweep(nats).catch((error: unknown) => isOpen() && log?.warn({ cause: messageOf(error) }, 'cannot sweep'));
    }
  })();
}
