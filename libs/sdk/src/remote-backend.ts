import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { checkDestination } from '@samesay/model';
import { pullModelToFolder, submitJobFromFiles, watchThroughRestarts } from '@samesay/nats';
import {
  CollectionServiceDefinition,
  GatewayServiceDefinition,
  JobHeader,
  JobServiceDefinition,
  JobState,
  ModelServiceDefinition,
  type Job,
} from '@samesay/proto';
import { connect } from '@samesay/rpc';
import { batchesOf, fromFailure, SamesayError, type Call } from '@samesay/system';
import type { ModelReport } from '@samesay/training';
import { backendOn, type Backend, type NumberedPair } from './backend';
import { JSON_LINES, jsonLine } from './records';
import type { OpenOptions } from './samesay';

type Files = Parameters<typeof submitJobFromFiles>[2];

async function* asJsonLines(pairs: NumberedPair[]): AsyncIterable<Uint8Array> {
  for await (const batch of batchesOf(pairs, Infinity, ({ a, b }) => a.length + b.length + 1))
    yield Buffer.from(
      batch.map(({ a, b, label, weight }) => jsonLine({ a, b, label, sample_weight: weight })).join(''),
    );
}

export function remoteBackend(server: string, { apiKey, ca, onProgress }: OpenOptions): Backend {
  const gateway = connect(GatewayServiceDefinition, server, { apiKey, ca });
  const jobs = connect(JobServiceDefinition, server, { apiKey, ca });
  const collections = connect(CollectionServiceDefinition, server, { apiKey, ca });
  const models = connect(ModelServiceDefinition, server, { apiKey, ca });

  async function untilSuccess(id: string, call?: Call): Promise<Job> {
    for await (const job of watchThroughRestarts(jobs, id, call)) {
      if (job.failure) throw fromFailure(job.failure);
      if (job.state === JobState.SUCCEEDED) return job;
      if (job.progress) onProgress?.({ label: job.progress.phase, done: job.progress.done, total: job.progress.total });
    }
    throw new SamesayError('unavailable', `Job ${id} was cancelled on the server. Try again.`);
  }

  async function runJob(header: Partial<JobHeader>, files: Files, call?: Call): Promise<Job> {
    const { id } = await submitJobFromFiles(jobs, JobHeader.create(header), files, call);
    return untilSuccess(id, call).catch(async (error: unknown) => {
      // Nobody is left to take its result.
      await jobs.cancelJob({ id }).catch(() => undefined);
      throw error;
    });
  }

  async function saveResult({ id }: Job, out: string, call?: Call): Promise<void> {
    async function* bytes(): AsyncIterable<Uint8Array> {
      for await (const { data } of jobs.getJobResult({ id }, call)) yield data;
    }
    await pipeline(bytes, createWriteStream(out));
  }

  return backendOn({
    gateway,
    onProgress,
    collections: async () => collections,
    dedupe: async ({ job, data, out }, call) => saveResult(await runJob({ dedupe: job }, { data }, call), out, call),
    match: async ({ job, out, ...files }, call) => saveResult(await runJob({ match: job }, files, call), out, call),
    async calibrate({ pairs, model: baseModel, goal, out, alias }, call) {
      if (out) await checkDestination(out);
      const table = { ...JSON_LINES, fileName: 'pairs' };
      const header = JobHeader.create({ calibrate: { table, baseModel, alias, settingsJson: JSON.stringify(goal) } });
      const { summaryJson, modelHash } = await runJob(header, { data: asJsonLines(pairs) }, call);
      if (out) await pullModelToFolder(models, modelHash, out, call);
      return JSON.parse(summaryJson) as ModelReport;
    },
    close: async () => [gateway, jobs, collections, models].forEach((connection) => connection.close()),
  });
}
