// Submitting a file as a job, following the job, and fetching what it made.
import { checkApart } from '@samesay/dedupe';
import { submitJobFromFiles, watchThroughRestarts } from '@samesay/nats';
import {
  JobHeader,
  JobServiceDefinition,
  JobState,
  ModelServiceDefinition,
  type GetJobResultRequest,
  type Job,
  type TableOptions as TableMessage,
} from '@samesay/proto';
import { toTableMessage } from '@samesay/rpc';
import { localJobs, type JobClient } from '@samesay/sdk';
import { fromFailure, SamesayError } from '@samesay/system';
import { formatOfName, openDestination, type Destination, type TableOptions } from '@samesay/tables';
import { closingAfter } from '../interruption';
import { resultOutput, type CommonFlags, type MachineFlags } from '../options';
import { spellFlags } from '../terminal/flag-names';
import { warnOfFlags } from '../terminal/output';
import { endProgress, note, showBytes, showCount } from '../terminal/progress';
import { refuseHardware, withService } from './gateway';
import { uploadOfPaths } from './upload';

export interface JobRequest {
  /** `model` is the name by which a worker will find the model. */
  header(common: {
    model: string;
    table: TableMessage;
    format: string;
    withRemoved: boolean;
    removedFormat?: string;
  }): Parameters<typeof JobHeader.create>[0];
  /** If it is not --model. */
  model?: string;
  otherFiles?: { dev?: string; against?: string; into?: string };
}

interface Flags extends CommonFlags, MachineFlags, TableOptions {
  model?: string;
  out?: string;
  format?: string;
  removed?: string;
  idempotencyKey?: string;
}

/** Runs the work on the gateway at --server, or else on this machine's own NATS. */
export async function withJobs<T>({ server }: CommonFlags, work: (client: JobClient) => Promise<T>): Promise<T> {
  if (server) {
    return withService(JobServiceDefinition, server, (jobs) =>
      withService(ModelServiceDefinition, server, (models) =>
        work({ jobs, models, shareModel: async (model = '') => model, startLocalWorker: async () => {} }),
      ),
    );
  }
  const { open, close } = await localJobs();
  // On Ctrl-C too, so that a running job is handed back at once and no nats-server is left.
  return closingAfter(() => open().then(work), close);
}

export type JobData = Pick<Job, 'id' | 'kind' | 'fileName' | 'progress' | 'retryReason' | 'attempts'> &
  Pick<Job, 'createTime' | 'updateTime' | 'expireTime'> & {
    state: string;
    error?: string;
    summary?: { notes?: string[]; flags?: Record<string, number> };
    modelHash?: string;
  };

/** A job as --json prints it. */
export function jobData(job: Job | undefined): JobData {
  const { id, kind, fileName, state, progress, failure, retryReason, summaryJson, modelHash } = job as Job;
  const { createTime, updateTime, expireTime, attempts } = job as Job;
  const summary = summaryJson ? (JSON.parse(summaryJson) as JobData['summary']) : undefined;
  if (summary?.notes) summary.notes = summary.notes.map(spellFlags);
  return {
    id,
    kind,
    fileName,
    state: (Object.entries(JobState).find(([, value]) => value === state)?.[0] ?? 'unknown').toLowerCase(),
    progress,
    error: failure && spellFlags(failure.message),
    retryReason: retryReason && spellFlags(retryReason),
    createTime,
    updateTime,
    expireTime,
    attempts,
    summary,
    modelHash: modelHash || undefined,
  };
}

export async function submitJob(
  client: JobClient,
  paths: string | string[],
  flags: Flags,
  request: JobRequest,
): Promise<JobData> {
  const { fileName, parts, bytes } = uploadOfPaths(paths);
  const { removed } = resultOutput(flags, []);
  const header = request.header({
    model: await client.shareModel(request.model ?? flags.model),
    table: toTableMessage(fileName, { ...flags, parts }),
    format: flags.format ?? formatOfName(flags.out ?? '') ?? '',
    withRemoved: removed !== undefined,
    removedFormat: removed?.format,
  });
  const against = request.otherFiles?.against;
  const files = { data: bytes, ...request.otherFiles, against: against && uploadOfPaths(against).bytes };
  const message = JobHeader.create({ ...header, idempotencyKey: flags.idempotencyKey });
  return jobData(await submitJobFromFiles(client.jobs, message, files, showBytes('Uploading')).finally(endProgress));
}

/** Gives the job once it has succeeded. */
export async function followJob(client: JobClient, id: string): Promise<JobData> {
  let last = (await client.jobs.getJob({ id })).job as Job;
  if (last.state === JobState.QUEUED || last.state === JobState.RUNNING) await client.startLocalWorker(last.kind);
  for await (const job of watchThroughRestarts(client.jobs, id)) {
    if (job.progress?.phase !== last.progress?.phase) endProgress();
    if (job.retryReason && job.retryReason !== last.retryReason) note(`It will be tried again. ${job.retryReason}`);
    showCount(job.progress ?? { phase: 'Waiting for a worker', done: 0 });
    last = job;
  }
  endProgress();
  if (last.failure) throw fromFailure(last.failure);
  if (last.state !== JobState.SUCCEEDED)
    throw new SamesayError('unavailable', `Job ${id} was cancelled. Submit it again to run it.`);
  const job = jobData(last);
  job.summary?.notes?.forEach(note);
  warnOfFlags(job.summary?.flags);
  return job;
}

export async function runJob(
  client: JobClient,
  paths: string | string[],
  flags: Flags,
  request: JobRequest,
): Promise<JobData> {
  const { id } = await submitJob(client, paths, flags, request);
  note(`Job ${id}. It goes on if this command is stopped: see "samesay jobs watch".`);
  return followJob(client, id);
}

export async function saveRows(
  { jobs }: JobClient,
  request: GetJobResultRequest,
  destination: Destination,
): Promise<void> {
  for await (const { data } of jobs.getJobResult(request)) await destination.write(data);
  await destination.commit();
}

/** Runs a command as a job on --server, writes its rows, and gives its summary. A --sample has no rows. */
export async function runOnServer<Summary>(
  paths: string | string[],
  flags: Flags & { sample?: number },
  request: JobRequest,
): Promise<Summary> {
  refuseHardware(flags);
  const inputs = [paths, Object.values(request.otherFiles ?? {}).filter(Boolean)].flat();
  checkApart(resultOutput(flags, inputs));
  const destinations: { removed: boolean; destination: Destination }[] = [];
  try {
    for (const removed of flags.sample ? [] : flags.removed ? [true, false] : [false])
      destinations.push({ removed, destination: await openDestination(removed ? flags.removed : flags.out, inputs) });
    return await withJobs(flags, async (client) => {
      const job = await runJob(client, paths, flags, request);
      for (const { removed, destination } of destinations) await saveRows(client, { id: job.id, removed }, destination);
      const { notes, ...summary } = job.summary ?? {};
      return summary as Summary;
    });
  } finally {
    for (const { destination } of destinations) await destination.abort();
  }
}
