import { Readable } from 'node:stream';
import { openCollections, workOnFiles } from '@samesay/matcher-service';
import { connectNats, LabelStore, submitJobFromFiles } from '@samesay/nats';
import { AddStatus, Entry, JobHeader, Label, SearchOptions } from '@samesay/proto';
import { createJobServices } from '@samesay/sdk';
import { actingFor, obtainNatsServer } from '@samesay/system';
import { openMatching } from '@samesay/testing/matching';
import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import { all, ending, resultOf } from './jobs.fixture';
import { createLabelHandlers } from './label-handlers';

vi.stubEnv('SAMESAY_NATS_SERVER', await obtainNatsServer());
const { embedded } = await openMatching();
const nats = await connectNats();
afterAll(() => nats.stop());
// Two gateways.
const [ana, bo] = [createLabelHandlers(await LabelStore.open(nats)), createLabelHandlers(await LabelStore.open(nats))];

const testAs = (tenant: string, name: string, work) => test(name, () => actingFor({ tenant, isBulk: false }, work));
const set = (client, labels: object[], ifUnchanged = true) =>
  client.setLabels({ labels: labels.map((label) => Label.create(label)), ifUnchanged });
const listed = async (client) => (await all(client.listLabels({ afterRevision: 0 }))).flatMap(({ labels }) => labels);

testAs('race', 'of two people who decide one pair at once, the second is told, and nothing else is lost', async () => {
  const [first, second] = await Promise.all([
    set(ana, [
      { a: 'x', b: 'y', same: true },
      { a: 'x', b: 'of Ana' },
    ]),
    set(bo, [
      { a: ' y', b: 'x', same: false },
      { a: 'x', b: 'of Bo' },
    ]),
  ]);
  expect(first.labels[0]).toEqual(second.labels[0]);
  expect([...first.conflictIds, ...second.conflictIds]).toEqual([first.labels[0].id]);
  expect(await listed(ana)).toHaveLength(3);

  const [stale] = first.labels;
  const { labels } = await set(bo, [{ ...stale, same: !stale.same }]);
  expect(await ana.deleteLabels({ labels: [stale], ifUnchanged: true })).toEqual({
    deletedIds: [],
    conflictIds: [stale.id],
  });
  await ana.deleteLabels({ labels, ifUnchanged: true });
  expect(await all(bo.listLabels({ afterRevision: labels[0].revision }))).toMatchObject([
    { labels: [], deletedIds: [stale.id] },
  ]);
});

testAs('many', 'a new gateway reads many labels in their order, and limits and bad labels store nothing', async () => {
  const texts = Array.from({ length: 300 }, (_, place) => `text ${place}`);
  await set(
    ana,
    texts.map((a) => ({ a, b: 'other' })),
  );
  await expect(
    set(ana, [
      { a: 'good', b: 'one' },
      { a: 'x', b: ' ' },
    ]),
  ).rejects.toThrow('empty');
  vi.stubEnv('SAMESAY_MAX_LABELS', '300');
  onTestFinished(() => void vi.stubEnv('SAMESAY_MAX_LABELS', undefined));
  await expect(set(ana, [{ a: 'one', b: 'more' }])).rejects.toThrow('SAMESAY_MAX_LABELS');
  expect((await listed(createLabelHandlers(await LabelStore.open(nats)))).map(({ a }) => a)).toEqual(texts);
});

const [ASKED, REWORDED, UNRELATED] = ['How do I get a new card?', 'How can I get a new card?', 'My wallet is gone.'];
const DECIDED = [
  { a: ASKED, b: REWORDED, same: false, columns: ['title'] },
  { a: UNRELATED, b: ASKED, same: true, keepsA: true, columns: ['title'] },
];
const compare = { skipSyntax: true };

testAs('jobs', 'dedupe and match jobs obey labels, with cleaning and with other columns', async () => {
  const { jobs } = await createJobServices({ nats }, undefined, embedded.pin);
  onTestFinished((await workOnFiles(nats, ['dedupe', 'match'], embedded)).stop);
  const fileOf = (titles) =>
    Readable.from(titles.map((title) => Buffer.from(`${JSON.stringify({ title, text: `<p>${title}</p>` })}\n`)));
  async function run(header, data, against?) {
    const job = await submitJobFromFiles(jobs, JobHeader.create(header), {
      data: fileOf(data),
      against: against && fileOf(against),
    });
    await ending(jobs, job);
    return (await resultOf(jobs, job))
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
  }
  const [options, data] = [{ clean: true, compare }, { columns: ['text'] }];
  const originals = async () =>
    (await run({ dedupe: { options, data } }, [ASKED, REWORDED, UNRELATED])).map((row) => row.duplicate_of ?? 0);
  const matches = async () =>
    (await run({ match: { options, data, against: data } }, [ASKED], [REWORDED, UNRELATED]))[0].matches.map(
      ({ id }) => id,
    );

  expect([await originals(), await matches()]).toEqual([[0, 1, 0], [1]]);
  await set(ana, DECIDED);
  expect([await originals(), await matches()]).toEqual([[3, 0, 0], [2]]);
});

testAs('cache', "a collection obeys its tenant's labels at once", async () => {
  const { handlers, close } = await openCollections({ ...embedded, nats });
  onTestFinished(close);
  const [collection, options] = ['cards', SearchOptions.create({ compare })];
  const entriesOf = (...texts) => texts.map((text) => Entry.create({ id: text, text }));
  await handlers.createCollection({ name: collection, model: '', allowExisting: false });
  await handlers.addEntries({ collection, entries: entriesOf(REWORDED, UNRELATED), model: '' });
  const found = async () =>
    (await handlers.searchEntries({ collection, text: ASKED, options, topK: 0 })).matches.map(({ entry }) => entry.id);

  expect(await found()).toEqual([REWORDED]);
  const { labels } = await set(bo, DECIDED);
  expect(await found()).toEqual([UNRELATED]);
  await bo.deleteLabels({ labels: labels.slice(1), ifUnchanged: false });
  const { outcomes } = await handlers.addEntriesIfNew({ collection, entries: entriesOf(ASKED), options });
  expect(outcomes[0].status).toBe(AddStatus.ADDED);
});
