import { SamesayError, setting, type ErrorKind } from '@samesay/system';

export type JobStatus = 'queued' | 'running' | 'succeeded' | 'failed' | 'cancelled';

export interface Progress {
  phase: string;
  done: number;
  total?: number;
  secondsLeft?: number;
}

export interface Failure {
  kind: ErrorKind;
  message: string;
}

/** The attempts that have gone wrong since the job last got further. */
interface FailedAttempts {
  /** Epoch milliseconds. */
  since: number;
  all: number;
  /** Those that count towards the limit. */
  counted: number;
}

export interface JobRecord<Parameters = unknown> {
  /** A shard's is its job's, a dot, and its own. */
  id: string;
  kind: string;
  parameters: Parameters;
  /** The names of its input files. */
  inputs: string[];
  state: JobStatus;
  attempts: number;
  /** Epoch milliseconds. */
  createdAt: number;
  updatedAt: number;
  /** Names the latest attempt. Only the worker that holds it may write the job's progress or outcome. */
  claim?: string;
  progress?: Progress;
  /** Its place in the queue. Any other message for the job is a repeat. */
  sequence?: number;
  /** If its id comes from a key: a digest of what was submitted. */
  fingerprint?: string;
  /** If its id comes from a key, and so may be used again: what its inputs and its folder go by. */
  filesId?: string;
  /** By phase, the most that an attempt which went wrong had done. */
  furthest?: Record<string, number>;
  setbacks?: FailedAttempts;
  /** What ended the last attempt, while the job waits for another. */
  retryReason?: string;
  /** Set when it ends. A job without it is kept for ever. */
  expiresAt?: number;
  failure?: Failure;
  summary?: object;
  modelHash?: string;
  hasResult?: boolean;
  /** Whether its inputs stay for as long as its result does. */
  keepsInputs?: boolean;
  /** Whether a file of removed rows is kept beside the result. */
  hasRemoved?: boolean;
}

/** A record must fit in one NATS message, 1 MiB by default, with its parameters and its summary. */
const MAX_PART_BYTES: number = 256 * 1024;

export function hasEnded({ state }: JobRecord): boolean {
  return state !== 'queued' && state !== 'running';
}

export const holdsInputs = (job: JobRecord): boolean => !hasEnded(job) || Boolean(job.keepsInputs);

export const filesIdOf = ({ id, filesId }: Pick<JobRecord, 'id' | 'filesId'>): string => filesId ?? id;

/** The job of which this one is a shard, if it is one. */
export const parentOf = ({ id }: JobRecord): string | undefined => /^(\w+)\./.exec(id)?.[1];

export function checkPartSize(what: string, part: unknown): void {
  const bytes = Buffer.byteLength(JSON.stringify(part) ?? '');
  if (bytes <= MAX_PART_BYTES) return;
  const sizes = `${bytes.toLocaleString('en-US')}, over the limit of ${MAX_PART_BYTES.toLocaleString('en-US')}`;
  throw new SamesayError('too-large', `Bytes in a job's ${what}: ${sizes}. Put data in a file instead.`);
}

/** Kinds and the names of inputs go into subjects and paths. */
export function checkWord(what: string, word: string): void {
  if (/^[a-z]{1,32}$/.test(word)) return;
  throw new SamesayError('invalid-input', `A job's ${what} is "${word}". It must be one lower-case word.`);
}

export interface RetryRules {
  /** How long a silent worker keeps its job. */
  ackWaitMs: number;
  /** How many attempts in a row may go wrong without getting further. */
  maxAttempts: number;
  /** The pause after the first of those. Later pauses are multiples of it. */
  retryDelayMs: number;
  /** How long another service may be down or overloaded before that costs attempts. */
  outageGraceMs: number;
}

/** Another attempt would end the same way. */
const FINAL_KINDS: ErrorKind[] = ['invalid-input', 'too-large', 'not-found', 'permission-denied'];
const TRANSIENT_KINDS: ErrorKind[] = ['unavailable', 'overloaded'];
const MAX_FAILURE_LENGTH = 4000;
const MAX_DELAY_MULTIPLE = 6;

export function readRetryRules(): RetryRules {
  return {
    ackWaitMs: setting('SAMESAY_JOB_ACK_WAIT_MS'),
    maxAttempts: setting('SAMESAY_JOB_ATTEMPTS'),
    retryDelayMs: setting('SAMESAY_JOB_RETRY_MS'),
    outageGraceMs: setting('SAMESAY_JOB_PATIENCE_MS'),
  };
}

export function retryDelayMs({ setbacks }: JobRecord, rules: RetryRules): number {
  return rules.retryDelayMs * Math.min(setbacks?.all ?? 1, MAX_DELAY_MULTIPLE);
}

/**
 * What becomes of a job whose attempt went wrong. The count starts again when an attempt has got further than any before
 * it, so a long job outlasts any number of lost workers, while one that is stuck ends.
 */
export function afterFailedAttempt(job: JobRecord, { kind, message }: Failure, rules: RetryRules): Partial<JobRecord> {
  const { progress, furthest = {} } = job;
  const gotFurther = progress !== undefined && progress.done > (furthest[progress.phase] ?? 0);
  const { since, all, counted } = (!gotFurther && job.setbacks) || { since: Date.now(), all: 0, counted: 0 };
  // A shard leaves the waiting to its job.
  const isExcused = TRANSIENT_KINDS.includes(kind) && !parentOf(job) && Date.now() - since < rules.outageGraceMs;
  const setbacks = { since, all: all + 1, counted: counted + Number(!isExcused) };
  const failure = { kind, message: message.slice(0, MAX_FAILURE_LENGTH) };
  if (FINAL_KINDS.includes(kind) || setbacks.counted >= rules.maxAttempts) return { state: 'failed', failure };
  const reached = gotFurther ? { ...furthest, [progress.phase]: progress.done } : furthest;
  return { state: 'queued', retryReason: failure.message, setbacks, furthest: reached };
}

/** Never excused, since the job itself may be what kills its workers. */
export function afterLostWorker(job: JobRecord, rules: RetryRules): Partial<JobRecord> {
  const cause = `The worker fell silent during attempt ${job.attempts}, the last. It may have run out of memory.`;
  const remedy = 'See its log, then submit the job again, or raise SAMESAY_JOB_ATTEMPTS.';
  return afterFailedAttempt(
    job,
    { kind: 'unavailable', message: `${cause} ${remedy}` },
    { ...rules, outageGraceMs: 0 },
  );
}
