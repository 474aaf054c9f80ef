import {
  checkAliasName,
  type Idempotency,
  type JobRecord,
  type JobStatus,
  type JobStore,
  type LabelStore,
} from '@samesay/nats';
import {
  DedupeJob,
  JobState,
  JobHeader,
  type Job,
  type JobServiceDefinition,
  type TableOptions,
  type TextTableOptions,
} from '@samesay/proto';
import { readUpload, type NamedFile, type Handlers } from '@samesay/rpc';
import { toFailure, SamesayError, type Call } from '@samesay/system';
import { exportGroups } from './export-groups';
import { previewTable } from './preview-table';

export interface JobHandlerOptions {
  jobs: JobStore;
  labels: LabelStore;
  /** Validates the header, and pins its model names to hashes, before any of the upload is stored. */
  prepare(header: JobHeader, call?: Call): Promise<JobHeader>;
}

type Kind = Exclude<keyof JobHeader, 'idempotencyKey'>;

const INPUT_NAMES: Record<Kind, string[]> = {
  score: ['data'],
  train: ['data', 'dev'],
  calibrate: ['data'],
  dedupe: ['data'],
  match: ['data', 'against'],
  propagate: ['data'],
  augment: ['data', 'into'],
};
export const JOB_KINDS: Kind[] = Object.keys(INPUT_NAMES) as Kind[];

const STATES: Record<JobStatus, JobState> = {
  queued: JobState.QUEUED,
  running: JobState.RUNNING,
  succeeded: JobState.SUCCEEDED,
  failed: JobState.FAILED,
  cancelled: JobState.CANCELLED,
};

function toJob(record: JobRecord): Job {
  const { id, kind, progress, failure, attempts, retryReason, expiresAt, summary, modelHash = '' } = record;
  const { table, data } = record.parameters as { table?: TableOptions; data?: TextTableOptions };
  return {
    id,
    kind,
    fileName: (table ?? data?.table)?.fileName || undefined,
    state: STATES[record.state],
    progress,
    failure: failure && toFailure(new SamesayError(failure.kind, failure.message)),
    createTime: new Date(record.createdAt),
    updateTime: new Date(record.updatedAt),
    expireTime: expiresAt === undefined ? undefined : new Date(expiresAt),
    attempts,
    retryReason,
    summaryJson: summary ? JSON.stringify(summary) : '',
    modelHash,
    dedupe: kind === 'dedupe' ? DedupeJob.create(record.parameters as DedupeJob) : undefined,
  };
}

function kindOf(header: JobHeader): Kind {
  const kinds = JOB_KINDS.filter((kind) => header[kind]);
  if (kinds.length === 1) return kinds[0];
  throw new SamesayError(
    'invalid-input',
    `The header names ${kinds.length} kinds of job. Set one of ${JOB_KINDS.join(', ')}.`,
  );
}

/** By the header's bytes, in which a field that is left out and one that has its default are the same. */
function idempotencyOf(header: JobHeader): Idempotency | undefined {
  if (!header.idempotencyKey) return undefined;
  const bytes = JobHeader.encode(JobHeader.create(header)).finish();
  return { key: header.idempotencyKey, request: Buffer.from(bytes).toString('base64') };
}

/** Fails inside the submission, which then keeps nothing, if "data" never comes or the caller has gone. */
async function* whole(files: AsyncIterable<NamedFile>, call?: Call): AsyncIterable<NamedFile> {
  let hasData = false;
  for await (const file of files) {
    hasData ||= file.name === 'data';
    yield file;
  }
  call?.signal?.throwIfAborted();
  if (!hasData)
    throw new SamesayError('invalid-input', 'The job came with no file named "data". Send its pairs as that.');
}

/** A job's kind is the header's field that is set, and its parameters are that field's message. */
export function createJobHandlers({ jobs, labels, prepare }: JobHandlerOptions): Handlers<JobServiceDefinition> {
  return {
    async submitJob(requests, call) {
      const { header, files } = await readUpload(requests);
      const kind = kindOf(header);
      const alias = (header.train ?? header.calibrate)?.alias;
      if (alias) checkAliasName(alias);
      const idempotency = idempotencyOf(header);
      const parameters = (await prepare(header, call))[kind];
      const inputs = whole(files(INPUT_NAMES[kind]), call);
      return { job: toJob(await jobs.submit(kind, parameters, inputs, idempotency)) };
    },
    previewTable,
    getJob: async ({ id }) => ({ job: toJob(await jobs.get(id)) }),
    async *watchJob({ id }, call) {
      for await (const record of jobs.watch(id, call?.signal)) yield { job: toJob(record) };
    },
    cancelJob: async ({ id }) => ({ job: toJob(await jobs.cancel(id)) }),
    async listJobs({ limit }) {
      return { jobs: (await jobs.list()).slice(0, limit || undefined).map(toJob) };
    },
    exportGroups: (request, call) => exportGroups({ jobs, labels }, request, call),
    async *getJobInput({ id }, call) {
      for await (const data of jobs.input(id, 'data')) {
        call?.signal?.throwIfAborted();
        yield { data };
      }
    },
    async *getJobResult({ id, removed }, call) {
      for await (const data of jobs.result(id, { removed })) {
        call?.signal?.throwIfAborted();
        yield { data };
      }
    },
  };
}
