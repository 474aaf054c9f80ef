// One dedupe job on one matcher and on two. Each matcher shares one core with an encoder of its own.
import { createReadStream } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { readCorpusPairs, readCorpusQueries } from '@samesay/evaluation';
import { connectNats, JobStore } from '@samesay/nats';
import { DedupeJob } from '@samesay/proto';
import { corePrefixes, Stack } from '../../load/stack';
import { writeTexts } from '../duplicates/runs';

interface Result {
  seconds: number;
  output: string;
}

const WARM_UP_ROWS = 1000;
const ROWS = 5000;

async function dedupeJob(jobs: JobStore, file: string): Promise<Result> {
  const started = performance.now();
  const job = DedupeJob.fromPartial({ options: { restart: true, compare: { skipSyntax: true } } });
  const { id } = await jobs.submit('dedupe', job, [{ name: 'data', bytes: createReadStream(file) }]);
  for await (const { failure } of jobs.watch(id)) if (failure) throw new Error(failure.message);
  return { seconds: (performance.now() - started) / 1000, output: await text(jobs.result(id)) };
}

/** On the first core are NATS and one matcher with its encoder, and on each further core another two. */
async function timedOn(cores: string[][], files: string[], folder: string): Promise<Result[]> {
  const [first, ...others] = cores.map((prefix) => new Stack(prefix, () => ({})));
  try {
    await mkdir(folder);
    await first.start(['encoder', 'matcher'], folder);
    for (const stack of others) await stack.join(first, ['encoder', 'matcher']);
    const nats = await connectNats({ address: first.natsAddress });
    const [jobs, results] = [await JobStore.open(nats), [] as Result[]];
    for (const file of files) results.push(await dedupeJob(jobs, file));
    await nats.close();
    return results;
  } finally {
    for (const stack of [...others, first]) await stack.stop();
  }
}

export async function matchers(folder: string, from?: string): Promise<object> {
  const queries = (await readCorpusQueries('banking77', 'train', { from })).map((query) => query.text);
  const sentences = (await readCorpusPairs('mrpc', 'train', { from })).flatMap(({ a, b }) => [a, b]);
  const sets = {
    warmUp: sentences.slice(ROWS, ROWS + WARM_UP_ROWS),
    mrpc: sentences.slice(0, ROWS),
    banking77: queries.filter((_, row) => row % 2 === 0).slice(0, ROWS),
  };
  const files = await Promise.all(Object.entries(sets).map(([name, texts]) => writeTexts(folder, name, texts)));
  const cores = Object.values(corePrefixes());
  const one = await timedOn(cores.slice(0, 1), files, join(folder, 'one'));
  const two = await timedOn(cores, files, join(folder, 'two'));
  const figures = Object.keys(sets).map((name, at) => ({
    name,
    seconds: [one[at].seconds, two[at].seconds],
    speedUp: one[at].seconds / two[at].seconds,
    isSameOutput: one[at].output === two[at].output,
  }));
  return figures.slice(1);
}
