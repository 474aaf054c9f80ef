import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { editKeys, makeKey } from '@samesay/system';
import { csvOf, openCli, toyPairs, writeTinyModel } from '@samesay/testing/cli';
import { startServe } from '@samesay/testing/serve';
import { METHODS, pathOf, transportsTo, uploadOf } from './routes.fixture';
import { afterAll, describe, expect, it, vi } from 'vitest';

const SCOPES = ['read', 'write', 'admin'];
const SECRET = 'the cat of acme left';

const cli = await openCli(['corenlp', 'nats']);
const keys: Record<string, string> = {};
for (const name of ['acme admin', 'globex admin', 'globex write', 'globex read']) {
  const [tenant, scope] = name.split(' ');
  const { secret, stored } = makeKey({ tenant, scope });
  await editKeys(cli.path('keys.json'), (file) => file.keys.push(stored), { create: true });
  keys[name] = secret;
}
await writeTinyModel(cli.path(), 'shared', { parses: false });
const own = await writeTinyModel(cli.path(), 'own', { parses: false, seed: 2 });
// It stands for the hub too, and has nothing.
const visited = vi.fn((_, response) => response.writeHead(404).end());
const site = createServer(visited).listen(0, '127.0.0.1');
await once(site, 'listening');
afterAll(() => site.close());
const siteUrl = `http://127.0.0.1:${site.address().port}`;
const served = await startServe(cli, '--model shared --keys keys.json', {
  HF_ENDPOINT: siteUrl,
  SAMESAY_ALLOWED_BACKBONES: 'acme/allowed',
});
const transports = transportsTo(served);
const asAcme = (name: string, ...requests: object[]) => transports.grpc(keys['acme admin'], name, ...requests);

// What acme has: a model under an alias, a job that has ended, a collection and a label.
const fileOf = (name: string) => ({ name, data: readFileSync(cli.path('own', name)).toString('base64') });
await asAcme('SetAlias', { alias: 'live', model: 'shared' });
await asAcme(
  'PushModel',
  { header: { alias: 'live' } },
  { chunk: fileOf('model.json') },
  { chunk: fileOf('weights.safetensors'), last: true },
);
const scoring = (model: string) => uploadOf({ score: { options: { model }, format: 'csv' } }, `a,b\n${SECRET},dog\n`);
const [{ job }] = await asAcme('SubmitJob', ...scoring('live'));
await asAcme('WatchJob', { id: job.id });
const dedupe = { options: { fast: true }, format: 'jsonl', withEvidence: true };
const [{ job: grouping }] = await asAcme('SubmitJob', ...uploadOf({ dedupe }, `text\n${SECRET}\n`));
await asAcme('WatchJob', { id: grouping.id });
await asAcme('CreateCollection', { name: 'notes' });
await asAcme('AddEntries', { collection: 'notes', entries: [{ id: 'one', text: SECRET }] });
const [{ labels: acmeLabels }] = await asAcme('SetLabels', { labels: [{ a: SECRET, b: 'a live one', same: true }] });
const exported = await asAcme('ExportCollection', { name: 'notes' });

const pair = { a: 'cat', b: 'dog' };
const entries = [{ id: 'one', text: 'dog' }];
const models = ['live', own.hash];
const withEachModel = (requestOf) => models.map((model) => [requestOf(model)].flat());
const only = (...requests: object[]) => [requests];

/** Each public method's scope, and calls that name what acme has. Those that make or list things are `apart`. */
const ROUTES = {
  Compare: ['read', withEachModel((model) => ({ pair, options: { model } }))],
  CompareBatch: ['read', withEachModel((model) => ({ pairs: [pair], options: { model } }))],
  CompareStream: ['read', withEachModel((model) => ({ pair, options: { model } }))],
  Explain: ['read', withEachModel((model) => ({ pair, options: { model } }))],
  Info: ['read', withEachModel((model) => ({ model }))],
  SubmitJob: ['write', withEachModel(scoring)],
  GetJob: ['read', only({ id: job.id })],
  WatchJob: ['read', only({ id: job.id })],
  CancelJob: ['write', only({ id: job.id })],
  GetJobResult: ['read', only({ id: job.id })],
  ExportGroups: ['read', only({ id: grouping.id })],
  GetJobInput: ['write', only({ id: grouping.id })],
  ListJobs: ['read', only({}), 'apart'],
  PreviewTable: ['write', only(...uploadOf({}, 'a,b\ncat,dog\n')), 'apart'],
  PushModel: ['admin', only({ header: { alias: 'pushed' } }, { chunk: fileOf('model.json'), last: true }), 'refused'],
  PullModel: ['read', withEachModel((model) => ({ model }))],
  ListModels: ['read', only({}), 'apart'],
  SetAlias: ['admin', withEachModel((model) => ({ alias: 'copy', model }))],
  RollBackAlias: ['admin', only({ alias: 'live' })],
  RemoveModel: ['admin', withEachModel((model) => ({ model }))],
  ListLabels: ['read', only({}), 'apart'],
  SetLabels: ['write', only({ labels: [pair] }), 'apart'],
  DeleteLabels: ['write', only({ labels: acmeLabels }), 'apart'],
  CreateCollection: ['write', withEachModel((model) => ({ name: 'other', model }))],
  GetCollection: ['read', only({ name: 'notes' })],
  ListCollections: ['read', only({}), 'apart'],
  DropCollection: ['admin', only({ name: 'notes' })],
  AddEntries: ['write', only({ collection: 'notes', entries })],
  AddEntriesIfNew: ['write', only({ collection: 'notes', entries })],
  GetEntry: ['read', only({ collection: 'notes', id: 'one' })],
  ListEntries: ['read', only({ collection: 'notes' })],
  DeleteEntries: ['write', only({ collection: 'notes', ids: ['one'] })],
  SearchEntries: ['read', only({ collection: 'notes', text: SECRET })],
  SearchEntriesBatch: ['read', only({ collection: 'notes', texts: [SECRET] })],
  ExportCollection: ['read', only({ name: 'notes' })],
  RestoreCollection: ['write', only({ header: { ...exported[0].header, entryCount: 0 } }), 'last'],
};

const holdings = () =>
  Promise.all([
    asAcme('ListModels', {}),
    asAcme('ListJobs', {}),
    asAcme('GetJobResult', { id: job.id }),
    asAcme('ExportCollection', { name: 'notes' }),
    asAcme('ListCollections', {}),
    asAcme('ListLabels', {}),
    asAcme('GetJobInput', { id: grouping.id }),
  ]);
const before = await holdings();
// So that every cache on the way holds acme's answers.
for (const [name, [scope, calls]] of Object.entries(ROUTES))
  if (scope === 'read') for (const requests of calls) await asAcme(name, ...requests);

const { paths } = await (await fetch(new URL('/openapi.json', served.url))).json();
const [open, inner] = [true, false].map((isOpen) => METHODS.filter((method) => pathOf(method) in paths === isOpen));

it('has a case for each method that the gateway serves', () => {
  expect(Object.keys(ROUTES).sort()).toEqual(open.map(({ name }) => name).sort());
});

it.each(inner.map(({ name }) => name))('does not serve the inner method %s', async (name) => {
  await expect(transports.grpc(keys['acme admin'], name, {})).rejects.toThrow('The call is unknown');
  await expect(transports.http(keys['acme admin'], name, {})).rejects.toMatchObject({ kind: 'not-found' });
});

describe.each(['grpc', 'http'])('over %s', (transport) => {
  const call = transports[transport];

  it.each(Object.keys(ROUTES))('%s needs a key of its scope, and reaches nothing of another tenant', async (name) => {
    const [scope, calls, outcome] = ROUTES[name];
    for (const key of [undefined, `samesay_${'0'.repeat(64)}`])
      await expect(call(key, name, ...calls[0])).rejects.toMatchObject({ kind: 'unauthenticated' });
    for (const lesser of SCOPES.slice(0, SCOPES.indexOf(scope)))
      await expect(call(keys[`globex ${lesser}`], name, ...calls[0])).rejects.toMatchObject({
        kind: 'permission-denied',
      });

    for (const requests of calls) {
      const answer = call(keys[`globex ${scope}`], name, ...requests);
      if (!outcome) await expect(answer).rejects.toMatchObject({ kind: 'not-found' });
      else if (outcome === 'refused') await expect(answer).rejects.toMatchObject({ kind: 'invalid-input' });
      else if (outcome === 'apart')
        expect(JSON.stringify(await answer)).not.toMatch(
          new RegExp(`${job.id}|${own.hash}|${acmeLabels[0].id}|live|:"notes"`),
        );
      else {
        expect(await answer).toMatchObject([{ collection: { name: 'notes' }, entryCount: 0 }]);
        await call(keys['globex admin'], 'DropCollection', { name: 'notes' });
      }
    }
  });

  it('lets only an admin submit a job that moves an alias', async () => {
    const upload = uploadOf({ calibrate: { alias: 'live' } }, csvOf(toyPairs(60)));
    await expect(call(keys['globex write'], 'SubmitJob', ...upload)).rejects.toMatchObject({
      kind: 'permission-denied',
    });
  });
});

describe('a path or an address in a request', () => {
  const places = [cli.path('own'), '../own', `${siteUrl}/own`];
  const labels = csvOf(toyPairs(60));
  const jobOf = (header: object) => ['SubmitJob', ...uploadOf(header, labels)];

  const FIELDS = {
    'a model to compare with': (model) => ['Compare', { pair, options: { model } }],
    'a model to pull': (model) => ['PullModel', { model }],
    "an alias's model": (model) => ['SetAlias', { alias: 'copy', model }],
    'an alias': (alias) => ['SetAlias', { alias, model: 'shared' }],
    "a pushed file's name": (name) => ['PushModel', { header: {} }, { chunk: { name, data: '' }, last: true }],
    "an uploaded file's name": (name) => [
      'SubmitJob',
      { header: { score: {} } },
      { chunk: { name, data: '' }, last: true },
    ],
    "a job's id": (id) => ['GetJobResult', { id }],
    'a collection': (name) => ['CreateCollection', { name }],
    "a collection's model": (model) => ['CreateCollection', { name: 'other', model }],
    'a model to train from': (baseModel) => jobOf({ train: { baseModel } }),
    'a backbone': (backbone) => jobOf({ train: { settingsJson: JSON.stringify({ backbone }) } }),
    'a translation back end': (backend) => jobOf({ augment: { options: { backend } } }),
    'a language': (targetLanguage) => jobOf({ augment: { options: { targetLanguage } } }),
  };

  /** Of the call, or of the job that it made. */
  async function failureOf([name, ...requests]) {
    const ask = (...call) => transports.grpc(keys['globex admin'], ...call);
    const [answer] = await ask(name, ...requests).catch(({ kind }) => [kind]);
    if (!answer.job) return answer;
    const { failure } = (await ask('WatchJob', { id: answer.job.id })).at(-1).job;
    return failure?.kind.slice('ERROR_KIND_'.length).toLowerCase().replace('_', '-');
  }

  it.each(Object.keys(FIELDS))('is refused as %s', async (field) => {
    for (const place of places) expect(await failureOf(FIELDS[field](place))).toMatch(/^(invalid-input|not-found)$/);
    expect(visited).not.toHaveBeenCalled();
  });

  it('names a backbone on the hub only if the operator allows it', async () => {
    expect(await failureOf(FIELDS['a backbone']('acme/private'))).toBe('permission-denied');
    expect(visited).not.toHaveBeenCalled();
    expect(await failureOf(FIELDS['a backbone']('acme/allowed'))).toBe('not-found');
    expect(visited.mock.calls.map(([{ url }]) => url)).toEqual(['/acme/allowed/resolve/main/config.json']);
  });

  it("is only a label as a table's file name", async () => {
    const table = { fileName: cli.path('labels.csv') };
    const ask = (...call) => transports.grpc(keys['globex write'], ...call);
    const [{ job }] = await ask('SubmitJob', ...uploadOf({ score: { table, format: 'csv' } }, 'a,b\ncat,dog\n'));
    await ask('WatchJob', { id: job.id });
    const [{ data }] = await ask('GetJobResult', { id: job.id });
    expect(Buffer.from(data, 'base64').toString()).toMatch(/^a,b,.*\ncat,dog,.*\n$/);
  });
});

it('has left all that the other tenant had as it was', async () => {
  expect(await holdings()).toEqual(before);
  expect(JSON.stringify(before)).toContain(SECRET);
});

it('takes the key of the command line from SAMESAY_API_KEY', async () => {
  const words = `compare cat dog --model live --server ${served.address}`;
  expect(await cli.json(words, { env: { SAMESAY_API_KEY: keys['acme admin'] } })).toMatchObject({ model: 'live' });
  expect((await cli.start(words).ended).stderr).toContain('SAMESAY_API_KEY');
  expect(
    await cli.json(`doctor --server ${served.address}`, { env: { SAMESAY_API_KEY: keys['globex read'] } }),
  ).toMatchObject({ ok: true });
});
