import { AddStatus, ErrorKind, SearchOptions, type Entry } from '@samesay/proto';
import { entry, startNats, startReplica } from '@samesay/testing/collections';
import { expect, onTestFinished, test, vi } from 'vitest';

const server = await startNats();
const [one, two] = [await startReplica(server), await startReplica(server)];
type Replica = typeof one;

let made = 0;
async function collectionOf(...entries: Entry[]) {
  const name = `c${++made}`;
  await one.createCollection({ name, model: '', allowExisting: false });
  await add(one, name, entries);
  return name;
}

const add = async (replica: Replica, collection: string, entries: Entry[], model = '') =>
  (await replica.addEntries({ collection, entries, model })).outcomes;
const addIfNew = async (replica: Replica, collection: string, entries: Entry[], options = {}) =>
  (await replica.addEntriesIfNew({ collection, entries, options: SearchOptions.create(options) })).outcomes;
const search = async (replica: Replica, collection: string, text: string, options = {}, topK = 0) =>
  (await replica.searchEntries({ collection, text, options: SearchOptions.create(options), topK })).matches.map(
    (match) => match.entry?.id,
  );
const statuses = (outcomes: { status: AddStatus }[]) => outcomes.map(({ status }) => status);
const count = async (replica: Replica, name: string) => (await replica.getCollection({ name })).entryCount;

async function listed(replica: Replica, collection: string, afterId = '', limit = 0) {
  const entries = [];
  for await (const response of replica.listEntries({ collection, filters: [], afterId, limit }))
    entries.push(...response.entries);
  return entries;
}

async function limitedTo(settings: Record<string, string>) {
  for (const [name, value] of Object.entries(settings)) vi.stubEnv(name, value);
  onTestFinished(() => Object.keys(settings).forEach((name) => vi.stubEnv(name, undefined)));
  return startReplica(server);
}

test('adds, replaces and deletes by id, and the other replica sees each at once', async () => {
  const name = await collectionOf();
  const first = entry('007', ' the cat left ', { team: 'web' });
  expect(statuses(await add(one, name, [first, entry('7', 'bo paid ana')]))).toEqual([
    AddStatus.ADDED,
    AddStatus.ADDED,
  ]);
  expect((await two.getEntry({ collection: name, id: '007' })).entry).toEqual(first);
  expect(await search(two, name, 'The Cat left')).toEqual(['007']);

  const again = await add(two, name, [first, entry('007', 'a bird sold it'), entry('007', 'my password')]);
  expect(statuses(again)).toEqual([AddStatus.UNCHANGED, AddStatus.REPLACED, AddStatus.REPLACED]);
  expect(await search(one, name, 'The Cat left')).toEqual([]);
  expect(await search(one, name, 'My Password')).toEqual(['007']);

  expect(await one.deleteEntries({ collection: name, ids: ['007', 'none', '007'] })).toEqual({ deletedIds: ['007'] });
  expect(await search(two, name, 'my password')).toEqual([]);
  await expect(two.getEntry({ collection: name, id: '007' })).rejects.toMatchObject({ kind: 'not-found' });
  expect(await count(two, name)).toBe(1);
});

test('fails a foreign text alone where no model can read it, and never calls it a duplicate', async () => {
  const name = await collectionOf(entry('pt', 'quero cancelar meu pedido'), entry('en', 'the cat left'));
  const texts = ['quero cancelar meus pedidos', 'The Cat left'];
  const { outcomes } = await one.searchEntriesBatch({ collection: name, texts, options: undefined, topK: 0 });
  expect(outcomes).toMatchObject([
    { matches: [], failure: { message: expect.stringContaining('not in English') } },
    { matches: [{ entry: { id: 'en' } }] },
  ]);
});

test('makes the same id for the same entry, and lists by id', async () => {
  const name = await collectionOf(entry('z', 'a dog'), entry('x', 'a cat'), entry('y', 'a car'));
  const outcomes = await add(one, name, [entry('', 'a book'), entry('', 'a book'), entry('', 'a book', { k: 'v' })]);
  expect(statuses(outcomes)).toEqual([AddStatus.ADDED, AddStatus.UNCHANGED, AddStatus.ADDED]);
  expect(outcomes[1].id).toBe(outcomes[0].id);
  expect((await listed(two, name, 'g', 2)).map(({ id }) => id)).toEqual(['x', 'y']);
});

test('the pair model decides unless the search is fast, and any with the encoder may', async () => {
  const name = await collectionOf(entry('a', 'ana paid bo'));
  const strict = { compare: { model: 'strict' } };
  expect(await search(one, name, 'Ana paid Bo', strict)).toEqual([]);
  expect(await search(one, name, 'ana paid bo ', strict)).toEqual(['a']);
  one.encodePairs.mockClear();
  expect(await search(one, name, 'ANA paid Bo', { ...strict, fast: true })).toEqual(['a']);
  expect(await search(one, name, 'ana paid bo', { fast: true, compare: { threshold: 1 } })).toEqual(['a']);
  expect(one.encodePairs).not.toHaveBeenCalled();
});

test('refuses a model with another sentence encoder', async () => {
  const name = await collectionOf();
  const refusal = /holds vectors of the sentence encoder .* the model "other" has/;
  await expect(add(one, name, [entry('a', 'a cat')], 'other')).rejects.toThrow(refusal);
  await expect(search(one, name, 'a cat', { compare: { model: 'other' } })).rejects.toThrow(refusal);
  await expect(one.createCollection({ name, model: 'other', allowExisting: true })).rejects.toThrow(refusal);
});

test('filters before it takes the top', async () => {
  const copies = [1, 2, 3, 4, 5, 6, 7, 8].map((day) => entry(`e${day}`, 'the car is red', { day: `${day}` }));
  const name = await collectionOf(...copies);
  expect(await search(two, name, 'The car is red', {}, 2)).toEqual(['e1', 'e2']);
  expect(await search(two, name, 'The car is red', { filters: [{ key: 'day', atLeast: '7' }] }, 2)).toEqual([
    'e7',
    'e8',
  ]);
});

test('under the sense request, a greeting and a signature do not count', async () => {
  const name = await collectionOf(entry('a', 'my order #48213 is bad'));
  expect(await search(two, name, 'Hi,\nmy order #48213 is bad\nThanks,\nAna')).toEqual([]);
  expect(await search(two, name, 'Hi,\nmy order #48213 is bad\nThanks,\nAna', { same: 'request' })).toEqual(['a']);
  await expect(search(two, name, 'my order', { same: 'gist' })).rejects.toThrow(/meaning, request or passage/);
  await expect(search(two, name, 'my order', { same: 'passage' })).rejects.toThrow(/two files/);
});

test('a new replica encodes only the query, and agrees with the others', async () => {
  const entries = Array.from({ length: 400 }, (_, index) => entry(`e${index}`, `order ${index} left`));
  const name = await collectionOf(...entries);
  await one.deleteEntries({ collection: name, ids: ['e3'] });
  await add(two, name, [entry('e5', 'the house is blue')]);
  const fresh = await startReplica(server);
  expect(await search(fresh, name, 'The house is blue')).toEqual(['e5']);
  await add(fresh, name, [entry('e9', 'order 9 left', { seen: 'yes' })]);
  expect(fresh.encoded()).toEqual(['The house is blue']);
  expect(await listed(fresh, name)).toHaveLength(399);
  expect(await listed(fresh, name)).toEqual(await listed(one, name));
});

test.each([
  ['one replica', [one, one]],
  ['two replicas', [one, two]],
])('of callers that race with paraphrases on %s, one adds', async (_, replicas) => {
  const name = await collectionOf();
  const subjects = ['cat', 'house', 'password', 'woman'];
  const race = async (subject: string) => {
    const texts = [`the ${subject} left`, `The ${subject} left`, `THE ${subject} left`, `the ${subject}  LEFT`];
    const calls = texts.map((text, turn) => addIfNew(replicas[turn % 2], name, [entry(subject + turn, text)]));
    return (await Promise.all(calls)).flat();
  };
  for (const outcomes of await Promise.all(subjects.map(race))) {
    const [winner, ...others] = outcomes.sort((x, y) => x.status - y.status);
    expect(winner.status).toBe(AddStatus.ADDED);
    expect(others.map(({ duplicate }) => duplicate?.entry?.id)).toEqual([winner.id, winner.id, winner.id]);
  }
  expect(await count(two, name)).toBe(subjects.length);
});

test('add-if-new looks again when another replica writes during its verification', async () => {
  const name = await collectionOf(entry('near', 'ana paid bo then left'));
  const verify = one.encodePairs.getMockImplementation()!;
  one.encodePairs.mockImplementationOnce(async (...call) => {
    await add(two, name, [entry('rival', 'Ana paid Bo then stayed')]);
    return verify(...call);
  });
  const [outcome] = await addIfNew(one, name, [entry('late', 'ana paid bo then stayed')]);
  expect(outcome).toMatchObject({ status: AddStatus.DUPLICATE, duplicate: { entry: { id: 'rival' } } });
});

test('add-if-new sees the earlier rows of its batch, can be repeated, and replaces nothing', async () => {
  const name = await collectionOf();
  const batch = [entry('a', 'it rained'), entry('b', 'It rained'), entry('a', 'bo sold the car'), entry('c', '')];
  const { ADDED, UNCHANGED, DUPLICATE, FAILED } = AddStatus;
  expect(statuses(await addIfNew(one, name, batch))).toEqual([ADDED, DUPLICATE, FAILED, FAILED]);
  expect(statuses(await addIfNew(two, name, batch))).toEqual([UNCHANGED, DUPLICATE, FAILED, FAILED]);
  const scoped = { filters: [{ key: 'team', oneOf: ['web'] }] };
  expect(statuses(await addIfNew(two, name, [entry('d', 'It rained', { team: 'web' })], scoped))).toEqual([ADDED]);
});

test('a bad row fails alone, and names its limit', async () => {
  const name = await collectionOf();
  const small = await limitedTo({ SAMESAY_MAX_COLLECTION_ENTRIES: '2', SAMESAY_MAX_BATCH_ENTRIES: '7' });
  const outcomes = await add(small, name, [
    entry('blank', ' '),
    entry('long', '.'.repeat(1_000_000)),
    entry('i'.repeat(257), 'a cat'),
    entry('heavy', 'a cat', { note: 'n'.repeat(20_000) }),
    ...['a', 'b', 'c'].map((id) => entry(id, 'a dog')),
  ]);
  expect(outcomes.map(({ failure }) => /SAMESAY_MAX_(\w+)|empty/.exec(failure?.message ?? '')?.[0])).toEqual([
    'empty',
    ...['TEXT_CHARACTERS', 'ID_CHARACTERS', 'METADATA_BYTES'].map((limit) => `SAMESAY_MAX_${limit}`),
    undefined,
    undefined,
    'SAMESAY_MAX_COLLECTION_ENTRIES',
  ]);
  expect(outcomes[0].id).toBe('blank');

  const request = { collection: name, options: undefined, topK: 0 };
  const found = await small.searchEntriesBatch({ ...request, texts: ['A dog', ''] });
  expect(found.outcomes).toMatchObject([{ matches: { length: 2 } }, { failure: { kind: ErrorKind.INVALID_INPUT } }]);
  await expect(small.searchEntriesBatch({ ...request, texts: Array(8).fill('a') })).rejects.toThrow(/BATCH_ENTRIES/);
  await expect(search(small, name, 'a dog', {}, 101)).rejects.toThrow(/SEARCH_CANDIDATES/);
});

test('a collection that has left memory is read again', async () => {
  const names = [await collectionOf(entry('a', 'a cat')), await collectionOf(entry('b', 'a cat'))];
  const small = await limitedTo({ SAMESAY_MAX_OPEN_COLLECTIONS: '1' });
  for (const turn of [0, 1, 0]) expect(await search(small, names[turn], 'A cat')).toEqual(['ab'[turn]]);
});

test('one of two creations wins, and a dropped name starts empty on every replica', async () => {
  const request = { name: 'Tickets.2', model: '', allowExisting: false };
  const streams = async () => (await server.admin.streams.names().next()).length;
  const before = await streams();
  const results = await Promise.allSettled([one.createCollection(request), two.createCollection(request)]);
  expect(results.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
  await two.createCollection({ ...request, allowExisting: true });
  await add(two, request.name, [entry('a', 'a cat')]);

  await one.dropCollection(request);
  await one.createCollection(request);
  expect(await search(two, request.name, 'a cat')).toEqual([]);
  await one.dropCollection(request);
  await expect(search(two, request.name, 'a cat')).rejects.toThrow(/no collection "Tickets.2"/);
  expect((await two.listCollections({})).collections.map(({ name }) => name)).not.toContain(request.name);
  expect(await streams()).toBe(before);
  await expect(one.createCollection({ ...request, name: 'a b.>' })).rejects.toThrow(/cannot name a collection/);
});

test('a model with no pair backbone creates, adds and verifies', async () => {
  await one.createCollection({ name: 'cosine', model: 'cosine', allowExisting: false });
  await add(one, 'cosine', [entry('a', 'the cat is big')], 'cosine');
  const options = { compare: { model: 'cosine' } };
  expect(await search(two, 'cosine', 'The  CAT is big', options)).toEqual(['a']);
  const outcomes = await addIfNew(two, 'cosine', [entry('b', 'THE cat is big')], options);
  expect(statuses(outcomes)).toEqual([AddStatus.DUPLICATE]);
  expect(await search(one, 'cosine', 'The  CAT is big')).toEqual(['a']);
});

test('keeps names and ids out of subjects, and stores a version and a tenant', async () => {
  const subjects: string[] = [];
  const values: string[] = [];
  const spy = server.connection.subscribe('>', {
    callback(_, message) {
      subjects.push(message.subject);
      const isWrite = message.subject.startsWith('$KV.') && message.reply?.startsWith('_INBOX');
      if (isWrite && message.data.length > 0) values.push(message.string());
    },
  });
  await server.connection.flush();
  await one.createCollection({ name: 'secret-name', model: '', allowExisting: false });
  await add(one, 'secret-name', [entry('secret id.*.>', 'secret text')]);
  expect(await search(two, 'secret-name', 'Secret text')).toEqual(['secret id.*.>']);
  await spy.drain();
  expect(subjects.join()).not.toContain('secret');
  expect(values.map((value) => JSON.parse(value))).toMatchObject(
    Array(2).fill({ formatVersion: 1, tenant: 'default' }),
  );
});

test('adds a text with another number as new, and finds a copy among its look-alikes', async () => {
  const order = (id: number) => `the order ${id} left`;
  const name = await collectionOf(...Array.from({ length: 60 }, (_, row) => entry(`o${row}`, order(70_100 + row))));
  const loosely = { fast: true, compare: { threshold: 0.01 } };
  expect(statuses(await addIfNew(one, name, [entry('new', order(70_999))], loosely))).toEqual([AddStatus.ADDED]);
  expect(await search(two, name, 'The Order 70142 left', loosely)).toEqual(['o42']);
  expect(await search(two, name, order(70_888), { fast: true, compare: { threshold: 0 } })).toHaveLength(5);
});
