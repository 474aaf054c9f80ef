import { randomBytes } from 'node:crypto';
import { rm } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import type { JsMsg } from '@nats-io/jetstream';
import { withSpan, type Log } from '@samesay/rpc';
import { actingFor, asSamesayError } from '@samesay/system';
import { folderOf, JobAttempt, type JobHandler } from './job-attempt';
import { readQueued } from './job-queue';
import {
  afterLostWorker,
  checkWord,
  hasEnded,
  parentOf,
  readRetryRules,
  retryDelayMs,
  type JobRecord,
} from './job-record';
import { JobStorage } from './job-storage';
import { removeShards } from './job-store';
import type { Nats } from './nats';
import { currentTenant } from './stored';
import { keepSweeping } from './sweep';

export interface Worker {
  /** Aborts the running job's signal, waits for its handler, and hands the job back. Call it before closing NATS. */
  stop(): Promise<void>;
}

export function together(workers: Worker[]): Worker {
  return { stop: async () => void (await Promise.all(workers.map((worker) => worker.stop()))) };
}

/** Also how long a pull that a restarting server has forgotten goes unnoticed. */
const PULL_MS = 2000;
const MAX_HEARTBEAT_MS = 1000;
const PAUSE_AFTER_ERROR_MS = 500;

/** Runs the jobs of one kind, of every tenant, one at a time, until stopped. Their calls go in the bulk lane. */
export async function workOn<Parameters = unknown>(
  nats: Nats,
  kind: string,
  handler: JobHandler<Parameters>,
  log?: Log,
): Promise<Worker> {
  checkWord('kind', kind);
  const rules = readRetryRules();
  const storage = await JobStorage.open(nats);
  const consumer = await storage.queue.consumer(kind, rules.ackWaitMs);
  // Only a service has a log, and only its metrics are ever read.
  const metrics = log && (await import('./job-metrics'));
  keepSweeping(storage, log);
  const stopping = new AbortController();

  async function takeJobs(): Promise<void> {
    while (!stopping.signal.aborted && !nats.connection.isClosed()) {
      try {
        const message = await nats.ask(() => pull());
        if (message) await take(message);
      } catch (error) {
        // The message, if there was one, is left unacknowledged and comes again.
        if (nats.online) log?.warn({ cause: asSamesayError(error).message }, 'cannot take a job');
        await sleep(PAUSE_AFTER_ERROR_MS);
      }
    }
  }

  async function pull(): Promise<JsMsg | undefined> {
    const messages = await consumer.fetch({ max_messages: 1, expires: PULL_MS });
    const { signal } = stopping;
    const stop = (): void => messages.stop();
    if (signal.aborted) stop();
    signal.addEventListener('abort', stop);
    try {
      for await (const message of messages) return message;
      return undefined;
    } finally {
      signal.removeEventListener('abort', stop);
    }
  }

  async function take(message: JsMsg): Promise<void> {
    const { id, tenant, trace } = readQueued(message);
    await actingFor({ tenant, isBulk: true }, () =>
      withSpan(`job ${kind}`, trace, () => settle(id, message)).catch(async (error: unknown) => {
        // A shard's record goes when its job ends, which may be while a repeat of its message is being settled.
        if (await storage.records.get(id)) throw error;
        message.ack();
      }),
    );
    await nats.ask(() => nats.connection.flush());
  }

  async function settle(id: string, message: JsMsg): Promise<void> {
    const found = await storage.records.get(id);
    // A shard leaves its message behind when its job ends first.
    if (!found) return message.ack();
    const claim = randomBytes(8).toString('hex');
    const isRepeat = ({ sequence = message.seq }: JobRecord): boolean => sequence !== message.seq;
    let job = await storage.change(id, (current) =>
      isRepeat(current) ? undefined : { ...claimedBy(current, claim), sequence: message.seq },
    );
    if (isRepeat(job)) return message.ack();
    if (!hasEnded(job)) job = await runAttempt(job, message);
    else if (found.state === 'running') metrics?.countAttempt(job);

    if (hasEnded(job)) {
      await rm(folderOf(job), { recursive: true, force: true });
      if (!job.keepsInputs) await storage.removeInputs(job);
      await removeShards(storage, job);
      message.ack();
    } else if (job.claim === claim) {
      message.nak(stopping.signal.aborted ? undefined : retryDelayMs(job, rules));
    }
  }

  function claimedBy(job: JobRecord, claim: string): Partial<JobRecord> {
    // A message that comes while its job is running means that the last worker fell silent.
    const failed = job.state === 'running' ? afterLostWorker(job, rules) : {};
    if (failed.state === 'failed') return failed;
    return { ...failed, state: 'running', attempts: job.attempts + 1, claim, retryReason: undefined };
  }

  async function runAttempt(claimed: JobRecord, message: JsMsg): Promise<JobRecord> {
    const { id, attempts } = claimed;
    const attempt = new JobAttempt(storage, claimed, stopping.signal, rules);
    const beat = (): void => {
      if (!nats.connection.isClosed()) message.working();
      void attempt.progress.save();
    };
    const heartbeat = setInterval(beat, Math.min(rules.ackWaitMs / 4, MAX_HEARTBEAT_MS));
    // A large job has thousands of shards.
    const level = parentOf(claimed) ? 'debug' : 'info';
    const names = { id, kind, tenant: currentTenant(), attempts };
    log?.[level](names, 'attempt started');
    const run = (): Promise<JobRecord> => attempt.run(handler as JobHandler).finally(() => clearInterval(heartbeat));
    const job = await (metrics?.measureAttempt(claimed, run) ?? run());
    log?.[level]({ ...names, state: job.state, errorKind: job.failure?.kind }, 'attempt ended');
    return job;
  }

  const ended = takeJobs();
  return {
    stop() {
      stopping.abort();
      return ended;
    },
  };
}
