import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { compareAll, type CompareOptions, type Comparer, type Outcome, type PairRequest } from '@samesay/compare';
import { LEAST_SHARD, type Scoring, type ShardReader } from '@samesay/dedupe';
import type { JobContext, JobHandler } from '@samesay/nats';
import { mapInOrder, batchesOf, setting, type Call } from '@samesay/system';
import type { Pair } from '@samesay/text';

/** Its input is a JSON list of texts to embed, or of pairs to verify or to score; or a block's queries and then its targets. */
type ShardJob =
  | { task: 'embed'; modelHash: string }
  | { task: 'nearest'; modelHash: string; width: number; count: number; queryBytes: number }
  | (Scoring & { task: 'verify' })
  | { task: 'score'; compare: CompareOptions };
type RunShard = JobContext['runShard'];

// A search of fewer multiply-adds is done sooner than it is queued and fetched.
const LEAST_SEARCH = 2e9;
const SHARD_PAIRS = 128;

export function shardJob(comparer: Comparer, reader: ShardReader): JobHandler<ShardJob> {
  async function resultOf(shard: ShardJob, data: Buffer, call: Call): Promise<Uint8Array | string> {
    if (shard.task === 'nearest') {
      const { modelHash, width, count, queryBytes } = shard;
      const block = { queries: data.subarray(0, queryBytes), targets: data.subarray(queryBytes), width, count };
      return reader.nearest(block, modelHash, call);
    }
    const items = JSON.parse(String(data)) as unknown[];
    if (shard.task === 'score') return JSON.stringify(await compareAll(comparer, items as Pair[], shard.compare, call));
    if (shard.task === 'embed') return reader.embed(items as string[], shard.modelHash, call);
    return JSON.stringify(await reader.verify(items as Pair[], shard, call));
  }
  return async ({ job, signal, folder, inputPath }) => {
    const resultPath = join(folder, 'result');
    await writeFile(resultPath, await resultOf(job.parameters, await readFile(inputPath('data')), { signal }));
    return { resultPath, summary: {} };
  };
}

const bytesFrom = (runShard: RunShard, shard: ShardJob, items: unknown[]): Promise<Buffer> =>
  runShard(shard, Buffer.from(JSON.stringify(items)));
const listFrom = async <Item>(runShard: RunShard, shard: ShardJob, items: unknown[]): Promise<Item[]> =>
  JSON.parse(String(await bytesFrom(runShard, shard, items))) as Item[];

/** Hands each shard to whichever worker is free. Small ones go to `local`. */
export function queuedReader(runShard: RunShard, local: ShardReader): ShardReader {
  return {
    atOnce: setting('SAMESAY_SHARDS_AT_ONCE'),
    embed(texts, modelHash, call) {
      if (texts.length < LEAST_SHARD) return local.embed(texts, modelHash, call);
      return bytesFrom(runShard, { task: 'embed', modelHash }, texts);
    },
    nearest(block, modelHash, call) {
      const { queries, targets, width, count } = block;
      if ((queries.length * targets.length) / width < LEAST_SEARCH) return local.nearest(block, modelHash, call);
      const shard: ShardJob = { task: 'nearest', modelHash, width, count, queryBytes: queries.length };
      return runShard(shard, Buffer.concat([queries, targets]));
    },
    verify(pairs, { sense, compare, vectorModel }, call) {
      if (pairs.length < LEAST_SHARD) return local.verify(pairs, { sense, compare, vectorModel }, call);
      return listFrom(runShard, { task: 'verify', sense, compare, vectorModel }, pairs);
    },
  };
}

async function* pairsOf(requests: AsyncIterable<PairRequest>): AsyncIterable<Pair> {
  for await (const { pair } of requests) yield pair ?? { a: '', b: '' };
}

/** A comparer whose streams of pairs go out in shards, all under the options `compare`. */
export function queuedComparer(runShard: RunShard, local: Comparer, compare: CompareOptions): Comparer {
  return {
    ...local,
    async *compareStream(requests, call) {
      const score = (pairs: Pair[]): Promise<Outcome[]> =>
        pairs.length < LEAST_SHARD
          ? compareAll(local, pairs, compare, call)
          : listFrom(runShard, { task: 'score', compare }, pairs);
      const shards = batchesOf(pairsOf(requests), SHARD_PAIRS, ({ a, b }) => a.length + b.length);
      for await (const outcomes of mapInOrder(shards, setting('SAMESAY_SHARDS_AT_ONCE'), score))
        yield* outcomes.map((outcome) => ({ outcome }));
    },
  };
}
