// One dedupe job on one matcher and on two. Each matcher shares one core with an encoder of its own.
import { createReadStream } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { readCorpusQueries } from '@samesay/evaluation';
import { connectNats, JobStore } from '@samesay/nats';
import { DedupeJob } from '@samesay/proto';
import { corePrefixes, Stack } from '../../load/stack';
import { writeTexts } from '../duplicates/runs';

const WARM_UP_ROWS = 1500;
const ROWS = 5000;

async function dedupeJob(jobs: JobStore, file: string): Promise<{ seconds: number; output: string }> {
  const started = performance.now();
  const job = DedupeJob.fromPartial({ options: { restart: true, compare: { skipSyntax: true } } });
  const { id } = await jobs.submit('dedupe', job, [{ name: 'data', bytes: createReadStream(file) }]);
  for await (const { failure } of jobs.watch(id)) if (failure) throw new Error(failure.message);
  return { seconds: (performance.now() - started) / 1000, output: await text(jobs.result(id)) };
}

/** On the first core are NATS and one matcher with its encoder, and on each further core another two. */
async function timedOn(cores: string[][], files: string[], folder: string): ReturnType<typeof dedupeJob> {
  const [first, ...others] = cores.map((prefix) => new Stack(prefix, () => ({})));
  try {
    await mkdir(folder);
    await first.start(['encoder', 'matcher'], folder);
    for (const stack of others) await stack.join(first, ['encoder', 'matcher']);
    const nats = await connectNats({ address: first.natsAddress });
    const jobs = await JobStore.open(nats);
    await dedupeJob(jobs, files[0]);
    return await dedupeJob(jobs, files[1]).finally(() => nats.close());
  } finally {
    for (const stack of [...others, first]) await stack.stop();
  }
}

export async function matchers(folder: string, from?: string): Promise<object> {
  const queries = (await readCorpusQueries('banking77', 'train', { from })).map((query) => query.text);
  const files = [
    await writeTexts(folder, 'warm-up', queries.filter((_, row) => row % 2 === 1).slice(0, WARM_UP_ROWS)),
    await writeTexts(folder, 'queries', queries.filter((_, row) => row % 2 === 0).slice(0, ROWS)),
  ];
  const cores = Object.values(corePrefixes());
  const one = await timedOn(cores.slice(0, 1), files, join(folder, 'one'));
  const two = await timedOn(cores, files, join(folder, 'two'));
  const seconds = { one: one.seconds, two: two.seconds };
  return { rows: ROWS, seconds, speedUp: one.seconds / two.seconds, isSameOutput: one.output === two.output };
}
