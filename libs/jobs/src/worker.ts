import { randomBytes } from 'node:crypto';
import { readdir, rm } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { AckPolicy, type Consumer, type JsMsg } from '@nats-io/jetstream';
import { nanos } from '@nats-io/transport-node';
import { asSamesayError } from '@samesay/errors';
import { counter, integerSetting, type Counter, type Log } from '@samesay/service';
import { JobAttempt, jobFolder, type JobHandler } from './job-attempt';
import { checkWord, hasEnded, type JobRecord } from './job-record';
import { isJobId, JobStorage, QUEUE_STREAM, queueSubject } from './job-storage';
import type { Nats } from './nats';
import { decodeStored } from './stored';

export interface WorkerOptions {
  /** The default for SAMESAY_JOB_ACK_WAIT_MS: how long a silent worker keeps its job. */
  ackWaitMs?: number;
  /** The default for SAMESAY_JOB_ATTEMPTS. */
  maxAttempts?: number;
  /** The pause after a failed attempt, times the number of attempts so far. */
  retryDelayMs?: number;
  log?: Log;
}

export interface Worker {
  /** Aborts the running job's signal, waits for its handler, and hands the job back. Call it before closing NATS. */
  stop(): Promise<void>;
}

export function together(workers: Worker[]): Worker {
  return { stop: async () => void (await Promise.all(workers.map((worker) => worker.stop()))) };
}

/** Also how long a pull that a restarting server has forgotten goes unnoticed. */
const PULL_MS: number = 2000;
const MAX_HEARTBEAT_MS: number = 1000;
const PAUSE_AFTER_ERROR_MS: number = 500;

class JobWorker {
  private readonly stopping: AbortController = new AbortController();
  private readonly attempts: Counter<'kind' | 'state'> = counter(
    'job_attempts',
    'Attempts at jobs, by the state in which they left the job.',
    ['kind', 'state'],
  );

  constructor(
    private readonly storage: JobStorage,
    private readonly consumer: Consumer,
    private readonly handler: JobHandler,
    private readonly options: Required<Omit<WorkerOptions, 'log'>> & WorkerOptions,
  ) {}

  start(): Worker {
    const ended = this.takeJobs();
    return { stop: () => (this.stopping.abort(), ended) };
  }

  private async takeJobs(): Promise<void> {
    const { nats } = this.storage;
    while (!this.stopping.signal.aborted && !nats.connection.isClosed()) {
      try {
        const message = await nats.ask(() => this.pull());
        if (message) await this.take(message);
      } catch (error) {
        // The message, if there was one, is left unacknowledged and comes again.
        if (nats.online) this.options.log?.warn({ cause: asSamesayError(error).message }, 'cannot take a job');
        await sleep(PAUSE_AFTER_ERROR_MS);
      }
    }
  }

  private async pull(): Promise<JsMsg | undefined> {
    const messages = await this.consumer.fetch({ max_messages: 1, expires: PULL_MS });
    const { signal } = this.stopping;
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

  private async take(message: JsMsg): Promise<void> {
    const { id } = decodeStored<{ id: string }>(message.string(), `A message in the NATS stream ${QUEUE_STREAM}`);
    // A submission that failed at its last step leaves a message with no record.
    if (!(await this.storage.records.get(id))) return message.ack();
    const claim = randomBytes(8).toString('hex');
    let job = await this.storage.change(id, (current) => this.claimed(current, claim));
    if (!hasEnded(job)) job = await this.attempt(job, message);

    if (hasEnded(job)) {
      await rm(jobFolder(id), { recursive: true, force: true });
      await this.storage.removeInputs(job);
      message.ack();
    } else if (job.claim === claim) {
      message.nak(this.stopping.signal.aborted ? undefined : this.options.retryDelayMs * job.attempts);
    }
    await this.storage.nats.ask(() => this.storage.nats.connection.flush());
  }

  private claimed({ attempts, state }: JobRecord, claim: string): Partial<JobRecord> {
    // A message that comes while its job is running means that the last worker fell silent.
    if (state === 'queued' || attempts < this.options.maxAttempts) {
      return { state: 'running', attempts: attempts + 1, claim };
    }
    const cause = `The worker fell silent during attempt ${attempts}, the last. It may have run out of memory.`;
    const remedy = 'See its log, then submit the job again, or raise SAMESAY_JOB_ATTEMPTS.';
    return { state: 'failed', failure: { kind: 'unavailable', message: `${cause} ${remedy}` } };
  }

  private async attempt(claimed: JobRecord, message: JsMsg): Promise<JobRecord> {
    const { ackWaitMs, maxAttempts, log } = this.options;
    const { id, kind, attempts } = claimed;
    const { connection } = this.storage.nats;
    const attempt = new JobAttempt(this.storage, claimed, this.stopping.signal, attempts >= maxAttempts);
    const beat = (): void => {
      if (!connection.isClosed()) message.working();
      void attempt.progress.save();
    };
    const heartbeat = setInterval(beat, Math.min(ackWaitMs / 4, MAX_HEARTBEAT_MS));
    log?.info({ id, kind, attempts }, 'attempt started');
    const job = await attempt.run(this.handler).finally(() => clearInterval(heartbeat));
    this.attempts.add({ kind, state: job.state });
    log?.info({ id, kind, attempts, state: job.state, errorKind: job.failure?.kind }, 'attempt ended');
    return job;
  }
}

/** All the workers of a kind share one durable consumer. */
function openConsumer(nats: Nats, kind: string, ackWaitMs: number): Promise<Consumer> {
  const { consumers } = nats.admin;
  const ack_wait = nanos(ackWaitMs);
  const config = {
    durable_name: kind,
    filter_subject: queueSubject(kind, '*'),
    ack_policy: AckPolicy.Explicit,
    ack_wait,
  };
  return nats.ask(async () => {
    const info = await consumers.info(QUEUE_STREAM, kind).catch(() => consumers.add(QUEUE_STREAM, config));
    if (info.config.ack_wait !== ack_wait) await consumers.update(QUEUE_STREAM, kind, { ack_wait });
    return nats.stream.consumers.get(QUEUE_STREAM, kind);
  });
}

/** Those of jobs that this machine began and another ended. */
async function removeLeftoverFolders(storage: JobStorage): Promise<void> {
  const names = await readdir(jobFolder()).catch(() => []);
  for (const id of names.filter(isJobId)) {
    const job = await storage.get(id).catch(() => undefined);
    if (job && hasEnded(job)) await rm(jobFolder(id), { recursive: true, force: true });
  }
}

/** Runs the jobs of one kind, one at a time, until stopped. */
export async function workOn<Parameters = unknown>(
  nats: Nats,
  kind: string,
  handler: JobHandler<Parameters>,
  options: WorkerOptions = {},
): Promise<Worker> {
  checkWord('kind', kind);
  const ackWaitMs = integerSetting('SAMESAY_JOB_ACK_WAIT_MS', options.ackWaitMs ?? 60_000, {
    min: 100,
    max: 86_400_000,
  });
  const maxAttempts = integerSetting('SAMESAY_JOB_ATTEMPTS', options.maxAttempts ?? 3, { min: 1 });
  const { retryDelayMs = 5000, log } = options;
  const storage = await JobStorage.open(nats);
  await removeLeftoverFolders(storage);
  const consumer = await openConsumer(nats, kind, ackWaitMs);
  return new JobWorker(storage, consumer, handler as JobHandler, { ackWaitMs, maxAttempts, retryDelayMs, log }).start();
}
