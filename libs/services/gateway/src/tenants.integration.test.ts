import { join } from 'node:path';
import { workOnFiles } from '@samesay/matcher-service';
import { pullModelToFolder, pushModelFolder } from '@samesay/nats';
import {
  CollectionServiceDefinition,
  Entry,
  JobServiceDefinition,
  JobState,
  CompareOptions,
  ModelServiceDefinition,
  SearchOptions,
} from '@samesay/proto';
import { bind, connect, startService } from '@samesay/rpc';
import { actingFor, currentCaller } from '@samesay/system';
import { csvOf, toyPairs, writeCosineModel } from '@samesay/testing/tiny-model';
import { all, ending, openDesk, resultOf, submit } from './jobs.fixture';
import { afterAll, expect, onTestFinished, test, vi } from 'vitest';

const desk = await openDesk();
const definitions = [JobServiceDefinition, ModelServiceDefinition, CollectionServiceDefinition];
const services = [desk.jobs, desk.models, desk.collections].map((handlers, at) => bind(definitions[at], handlers));
// An inner service, which takes the caller's word for its tenant.
const service = await startService({ name: 'matcher', services });
const [jobs, models, collections] = definitions.map((definition) => connect(definition, service.address));
afterAll(() => ([jobs, models, collections].forEach(({ close }) => close()), service.stop()));

const as = (tenant: string, work) => actingFor({ tenant, isBulk: false }, work);
const OTHERS = ['default', 'acme-2'];
const { folder, hash } = await writeCosineModel(desk.scratch);
await as('acme', () => pushModelFolder(models, folder, 'prod'));

async function expectNotFound(...calls: (() => Promise<unknown>)[]) {
  for (const call of calls) await expect(call(), String(call)).rejects.toMatchObject({ kind: 'not-found' });
}

test("a job and its shards run as their tenant, in the bulk lane, and are nobody else's", async () => {
  const callers = new Set();
  const { compareStream } = desk.embedded.gateway;
  const watched = vi.fn((...args) => (callers.add(JSON.stringify(currentCaller())), compareStream(...args)));
  const comparer = { ...desk.embedded.gateway, compareStream: watched };
  onTestFinished((await workOnFiles(desk.nats, ['score'], { ...desk.embedded, comparer })).stop);
  const header = { score: { options: { model: 'prod' } }, idempotencyKey: 'k' };
  const job = await as('acme', async () => ending(jobs, await submit(jobs, header, csvOf(toyPairs(200)))));
  expect(job.state).toBe(JobState.SUCCEEDED);
  expect([...callers, watched.mock.calls.length]).toEqual(['{"tenant":"acme","isBulk":true}', 2]);

  for (const tenant of OTHERS) {
    await as(tenant, async () => {
      expect((await jobs.listJobs({ limit: 0 })).jobs).toEqual([]);
      await expectNotFound(
        () => jobs.getJob(job),
        () => jobs.cancelJob(job),
        () => ending(jobs, job),
        () => resultOf(jobs, job),
      );
      const own = await submit(jobs, { train: { settingsJson: '{"backbone":"a/b"}' }, idempotencyKey: 'k' }, 'a,b');
      expect(own).toMatchObject({ kind: 'train', state: JobState.QUEUED });
    });
  }
  expect((await as('acme', () => resultOf(jobs, job))).trim().split('\n')).toHaveLength(201);
});

test("a model and an alias are nobody else's, even once they are loaded", async () => {
  const compare = (model: string) =>
    desk.embedded.gateway.compare({ pair: { a: 'a cat', b: 'a dog' }, options: CompareOptions.create({ model }) });
  expect((await as('acme', () => compare('prod'))).verdict.modelHash).toBe(hash);
  for (const tenant of OTHERS) {
    await as(tenant, async () => {
      expect(await models.listModels({})).toEqual({ models: [], aliases: [] });
      for (const model of ['prod', hash]) {
        await expectNotFound(
          () => compare(model),
          () => pullModelToFolder(models, model, join(desk.scratch, 'pulled')),
          () => models.setAlias({ alias: 'mine', model }),
          () => models.removeModel({ model }),
          () => models.rollBackAlias({ alias: 'prod' }),
          () => submit(jobs, { score: { options: { model } } }, 'a,b'),
        );
      }
    });
  }
});

test("a collection is nobody else's, and its name is free for each tenant", async () => {
  const [name, collection, model] = ['tickets', 'tickets', 'prod'];
  const texts = async () =>
    (await all(collections.listEntries({ collection, filters: [], afterId: '', limit: 0 }))).flatMap(({ entries }) =>
      entries.map(({ text }) => text),
    );
  const add = (text: string) =>
    collections.addEntries({ collection, model, entries: [Entry.create({ id: 'a', text })] });
  const fill = (text: string) =>
    collections.createCollection({ name, model, allowExisting: false }).then(() => add(text));
  await as('acme', () => fill('the cat is big'));
  for (const tenant of ['default', 'zenith']) {
    await as(tenant, async () => {
      await pushModelFolder(models, folder, model);
      expect((await collections.listCollections({})).collections).toEqual([]);
      const options = SearchOptions.create({ compare: { model } });
      await expectNotFound(
        texts,
        () => add('the dog is big'),
        () => collections.getEntry({ collection, id: 'a' }),
        () => collections.searchEntries({ collection, text: 'the cat is big', options, topK: 1 }),
        () => collections.deleteEntries({ collection, ids: ['a'], filters: [] }),
        () => all(collections.exportCollection({ name })),
        () => collections.dropCollection({ name }),
      );
      await fill('the dog is big');
      expect(await texts()).toEqual(['the dog is big']);
      await collections.dropCollection({ name });
      for (const each of [model, hash]) await models.removeModel({ model: each });
    });
  }
  expect(await as('acme', texts)).toEqual(['the cat is big']);
  expect((await as('acme', () => models.listModels({}))).models).toHaveLength(1);
});

test("a train job's backbone cannot be a path or an address", async () => {
  for (const backbone of [
    join(desk.scratch, 'backbone'),
    '../backbone',
    './backbone',
    'a/b/c',
    'https://example.invalid/a',
  ]) {
    const header = { train: { settingsJson: JSON.stringify({ backbone }) } };
    await expect(submit(jobs, header, 'a,b')).rejects.toThrow('cannot be a path or an address');
  }
});
