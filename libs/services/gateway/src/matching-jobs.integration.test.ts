import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { seededRandom } from '@samesay/math';
import { workOnFiles } from '@samesay/matcher-service';
import { connectNats, JobStore, submitJobFromFiles } from '@samesay/nats';
import { JobHeader, JobState } from '@samesay/proto';
import { obtainNatsServer } from '@samesay/system';
import { openMatching, rowsOf } from '@samesay/testing/matching';
import { createJobServices } from '@samesay/sdk';
import { afterAll, expect, test, vi } from 'vitest';

vi.stubEnv('SAMESAY_NATS_SERVER', await obtainNatsServer());
const { dedupe, match, embedded, direct } = await openMatching();
const nats = await connectNats();
const store = await JobStore.open(nats);
const { jobs } = await createJobServices({ nats }, undefined, embedded.pin);
const workers = [
  await workOnFiles(nats, ['dedupe', 'match'], embedded),
  await workOnFiles(nats, ['dedupe', 'match'], embedded),
];
afterAll(async () => {
  await Promise.all(workers.map((worker) => worker.stop()));
  await nats.stop();
});

const THINGS = 'card password invoice router printer laptop parcel booking phone account plan badge'.split(' ');
const ROWS = THINGS.flatMap((thing) =>
  rowsOf(`How do I get a new ${thing}?`, `How can I get a new ${thing}?`, `How do I get my new ${thing}?`),
);
const options = { restart: true, compare: { skipSyntax: true } };

async function run(header: object, files: Record<string, object[]>) {
  const fileOf = (rows: object[]) => Readable.from(rows.map((row) => Buffer.from(`${JSON.stringify(row)}\n`)));
  const sources = Object.fromEntries(Object.entries(files).map(([name, rows]) => [name, fileOf(rows)]));
  let job = await submitJobFromFiles(jobs, JobHeader.create(header), sources);
  for await (const latest of jobs.watchJob({ id: job.id })) job = latest.job;
  return job;
}

async function rowsIn({ id }) {
  return (await text(store.result(id))).split('\n').flatMap((line) => (line ? [JSON.parse(line)] : []));
}

test('a dedupe job in shards gives the rows of an embedded run, and leaves no shard behind', async () => {
  const queued = nats.connection.subscribe('samesay.queue.shard.default');
  const job = await run({ dedupe: { options } }, { data: ROWS });
  const { rows, summary } = await dedupe(ROWS, { restart: true });
  expect(summary.groups).toBe(THINGS.length);
  expect(await rowsIn(job)).toEqual(rows);
  expect(JSON.parse(job.summaryJson)).toMatchObject(JSON.parse(JSON.stringify(summary)));
  expect(queued.getReceived()).toBeGreaterThanOrEqual(2);
  const records = () => nats.countBySubject('KV_samesay-jobs', '>');
  await vi.waitFor(async () => expect(Object.keys(await records())).toHaveLength(1), 60_000);
});

test('the same file with a new threshold encodes nothing again', async () => {
  await run({ dedupe: { options } }, { data: ROWS });
  const embed = vi.spyOn(embedded.encoder, 'embed');
  const job = await run({ dedupe: { options: { compare: { skipSyntax: true, threshold: 0.9 } } } }, { data: ROWS });
  const { texts, textsReused, verifications, verificationsReused } = JSON.parse(job.summaryJson);
  expect([texts, textsReused, verificationsReused]).toEqual([ROWS.length, ROWS.length, verifications]);
  expect(embed).not.toHaveBeenCalled();
});

test('a match job gives the rows of an embedded run', async () => {
  const [data, against] = [ROWS.filter((_, row) => row % 3 > 0), ROWS.filter((_, row) => row % 3 === 0)];
  const { rows, summary } = await match(data, against);
  expect(summary.matched).toBeGreaterThan(0);
  expect(await rowsIn(await run({ match: { options } }, { data, against }))).toEqual(rows);
});

test('bad options are refused at submission, and a missing file fails the job', async () => {
  await expect(run({ dedupe: { keep: 'best' } }, { data: ROWS })).rejects.toThrow('Give first, last');
  await expect(run({ dedupe: { options: { same: 'topic' } } }, { data: ROWS })).rejects.toThrow(
    'meaning, request or passage',
  );
  const job = await run({ match: {} }, { data: ROWS });
  expect([job.state, job.failure?.message]).toEqual([JobState.FAILED, expect.stringContaining('"against"')]);
});

test('a large fast job hands out its search too, and gives the rows of the command', async () => {
  const random = seededRandom(1);
  const word = () =>
    Math.floor(random() * 26 ** 4)
      .toString(26)
      .replace(/\d/g, (digit) => 'qrstuvwxyz'[digit]);
  const rows = [
    ...ROWS,
    ...Array.from({ length: 5000 }, () => ({ text: `the ${word()} with ${word()} and ${word()} ${word()}` })),
  ];
  const embed = vi.fn(direct.embed);
  const alone = await dedupe(rows, { fast: true, reader: { embed } });
  expect(alone.summary.groups).toBe(THINGS.length);
  expect(embed.mock.calls.flatMap(([texts]) => texts).length).toBeLessThan(rows.length / 3);

  const job = await run({ dedupe: { options: { ...options, fast: true } } }, { data: rows });
  expect(await rowsIn(job)).toEqual(alone.rows);
});
