import { SamesayError, type ErrorKind } from '@samesay/errors';

export type JobStatus = 'queued' | 'running' | 'succeeded' | 'failed' | 'cancelled';

export interface Progress {
  phase: string;
  done: number;
  total?: number;
  secondsLeft?: number;
}

export interface JobRecord<Parameters = unknown> {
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
  failure?: { kind: ErrorKind; message: string };
  summary?: object;
  modelHash?: string;
  hasResult?: boolean;
}

/** A record must fit in one NATS message, 1 MiB by default, with its parameters and its summary. */
const MAX_PART_BYTES: number = 256 * 1024;

export function hasEnded({ state }: JobRecord): boolean {
  return state !== 'queued' && state !== 'running';
}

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
