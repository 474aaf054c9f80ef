import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { SamesayError } from '@samesay/errors';
import type { Question, ShardReader, Verified } from '@samesay/handlers-matcher';
import type { JobHandler, JobRecord, JobStore } from '@samesay/jobs';
import type { Candidate } from '@samesay/matching';
import { integerSetting, type Call } from '@samesay/service';

/** Its input, "data", is a JSON list: of texts to embed, or of candidates to verify. */
export interface ShardJob extends Question {
  task: 'embed' | 'verify';
}

// Fewer texts or pairs are done sooner than they are queued and fetched.
const LEAST_SHARD: number = 32;

export function shardJob(reader: ShardReader): JobHandler<ShardJob> {
  return async ({ job: { parameters }, signal, folder, inputPath }) => {
    const items: unknown = JSON.parse(await readFile(inputPath('data'), 'utf8'));
    const result =
      parameters.task === 'embed'
        ? await reader.embed(items as string[], parameters, { signal })
        : JSON.stringify(await reader.verify(items as Candidate[], parameters, { signal }));
    const resultPath = join(folder, 'result');
    await writeFile(resultPath, result);
    return { resultPath, summary: {} };
  };
}

async function runShard(jobs: JobStore, shard: ShardJob, items: unknown[], call?: Call): Promise<Buffer> {
  const bytes = Readable.from([Buffer.from(JSON.stringify(items))]);
  let job: JobRecord = await jobs.submit('shard', shard, [{ name: 'data', bytes }]);
  try {
    for await (const latest of jobs.watch(job.id, call?.signal)) job = latest;
  } catch (error) {
    // Its record stays, so that a worker which holds it can learn of this and clear up.
    await jobs.cancel(job.id).catch(() => undefined);
    throw error;
  }
  try {
    if (job.failure) throw new SamesayError(job.failure.kind, job.failure.message);
    return await buffer(jobs.result(job.id));
  } finally {
    await jobs.remove(job);
  }
}

/** Hands each shard to whichever worker is free. Small ones go to `nearby`. */
export function queuedReader(jobs: JobStore, nearby: ShardReader): ShardReader {
  return {
    atOnce: integerSetting('SAMESAY_SHARDS_AT_ONCE', 8, { min: 1 }),
    embed(texts, { sense, compare }, call) {
      if (texts.length < LEAST_SHARD) return nearby.embed(texts, { sense, compare }, call);
      return runShard(jobs, { task: 'embed', sense, compare }, texts, call);
    },
    async verify(candidates, { sense, compare }, call) {
      if (candidates.length < LEAST_SHARD) return nearby.verify(candidates, { sense, compare }, call);
      return JSON.parse(
        String(await runShard(jobs, { task: 'verify', sense, compare }, candidates, call)),
      ) as Verified[];
    },
  };
}
