import { Readable } from 'node:stream';
import { AddStatus, Entry, MetadataFilter, SearchOptions } from '@samesay/proto';
import { startNats, startReplica } from '@samesay/testing/collections';
import { afterEach, expect, test, vi } from 'vitest';

const server = await startNats();
const [one, two] = [await startReplica(server), await startReplica(server)];
const TEXTS = ['the cat left', 'bo paid ana', 'a red car', 'ana has a dog', 'the man runs'];
const MEGABYTE = '€é\n'.repeat(174_762) + 'last';

afterEach(() => void vi.useRealTimers());
/** Moves the matchers' clock, and not that of NATS. */
const pass = (seconds: number) =>
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 1000 * seconds, shouldAdvanceTime: true });

let made = 0;
async function create(limits = {}, name = `cache${++made}`) {
  await one.createCollection({ name, model: '', allowExisting: true, ...limits });
  return name;
}

const entry = (at: number, fields = {}) => Entry.create({ id: `${at}`, text: TEXTS[at], ...fields });
const add = async (replica, collection, ...entries) =>
  (await replica.addEntries({ collection, entries, model: '' })).outcomes;
const addIfNew = async (replica, collection, ...entries) =>
  (await replica.addEntriesIfNew({ collection, entries, options: SearchOptions.create() })).outcomes;
const search = async (replica, collection, text, options = {}) =>
  (await replica.searchEntries({ collection, text, options: SearchOptions.create(options), topK: 0 })).matches;
const listed = async (replica, collection) =>
  (await Readable.from(replica.listEntries({ collection, filters: [], afterId: '', limit: 0 })).toArray()).flatMap(
    ({ entries }) => entries,
  );
const idsOn = async (replica, collection) => (await listed(replica, collection)).map(({ id }) => id).join('');

/** The ids on two replicas that have followed along, and on one that has just started. */
const idsEverywhere = async (collection) => [
  await idsOn(two, collection),
  await idsOn(one, collection),
  await idsOn(await startReplica(server), collection),
];

/** The messages in the streams of the collection that was made last. */
async function stored(kind: 'KV_samesay-collection-' | 'samesay-payloads-') {
  const streams = (await server.admin.streams.list().next()).filter(({ config }) => config.name.startsWith(kind));
  return streams.sort((x, y) => Date.parse(y.created) - Date.parse(x.created))[0]?.state.messages;
}

test('a payload of a megabyte comes back whole from any replica, and goes with its entry', async () => {
  const name = await create();
  const tooLarge = entry(1, { payload: `${MEGABYTE}!` });
  expect(await add(one, name, entry(0, { payload: MEGABYTE }), tooLarge)).toMatchObject([
    { status: AddStatus.ADDED },
    { failure: { message: expect.stringContaining('1,048,577, over the limit') } },
  ]);
  const [{ duplicate }] = await addIfNew(two, name, entry(0, { id: 'again', payload: 'other' }));
  const got = [(await search(two, name, TEXTS[0]))[0].entry, duplicate.entry, (await listed(two, name))[0]];
  expect(got.map(({ payload }) => payload === MEGABYTE)).toEqual([true, true, true]);
  expect((await search(two, name, TEXTS[0], { omitPayloads: true }))[0].entry.payload).toBeUndefined();

  const outcomes = await add(
    two,
    name,
    ...[MEGABYTE, `${MEGABYTE.slice(1)}`, 'new'].map((payload) => entry(0, { payload })),
  );
  expect(outcomes.map(({ status }) => status)).toEqual([AddStatus.UNCHANGED, AddStatus.REPLACED, AddStatus.REPLACED]);
  expect((await one.getEntry({ collection: name, id: '0' })).entry.payload).toBe('new');
  expect(await stored('samesay-payloads-')).toBe(1);
  await one.deleteEntries({ collection: name, ids: ['0'] });
  expect(await stored('samesay-payloads-')).toBe(0);
  await one.dropCollection({ name });
  expect(await stored('samesay-payloads-')).toBeUndefined();
});

test('a search whose match is replaced while it is verified gives the new payload', async () => {
  const name = await create();
  await add(one, name, entry(0, { payload: 'old' }));
  const read = two.encodePairs.getMockImplementation();
  two.encodePairs.mockImplementationOnce(async (...request) => {
    await add(one, name, entry(0, { payload: 'new' }));
    return read(...request);
  });
  expect(await search(two, name, 'The  cat left', { compare: { full: true } })).toMatchObject([
    { entry: { payload: 'new' } },
  ]);
});

test('an expired entry is seen by no call, blocks no add, and leaves the storage', async () => {
  const name = await create();
  const brief = { ttlSeconds: 60, payload: 'old' };
  await add(one, name, entry(0, brief), entry(1), entry(2, brief), entry(3, brief));
  expect(await idsOn(two, name)).toBe('0123');
  pass(40);
  expect(await add(one, name, entry(3, brief))).toMatchObject([{ status: AddStatus.REPLACED }]);
  pass(40);
  expect(await search(two, name, TEXTS[2])).toEqual([]);
  await expect(one.getEntry({ collection: name, id: '0' })).rejects.toMatchObject({ kind: 'not-found' });
  expect(await idsEverywhere(name)).toEqual(['13', '13', '13']);
  expect(await stored('samesay-payloads-')).toBe(1);
  pass(40);
  expect(await addIfNew(two, name, entry(3, { payload: 'new' }))).toMatchObject([{ status: AddStatus.ADDED }]);
});

test("JetStream removes what is past the collection's lifetime, which no entry may outlast", async () => {
  const name = await create({ ttlSeconds: 3600 });
  expect(await add(one, name, entry(0), entry(1, { ttlSeconds: 3601 }), entry(2, { ttlSeconds: -1 }))).toMatchObject([
    { status: AddStatus.ADDED },
    { failure: { message: expect.stringContaining("longer than the collection's") } },
    { failure: { message: expect.stringContaining('cannot be -1') } },
  ]);
  const [{ expireTime }] = await listed(two, name);
  expect(expireTime - Date.now()).toBeGreaterThan(3_000_000);
  await create({ ttlSeconds: 1 }, name);
  await vi.waitFor(async () => expect(await stored('KV_samesay-collection-')).toBe(0), 30_000);
  expect(await idsEverywhere(name)).toEqual(['', '', '']);
  await create({ ttlSeconds: 0 }, name);
  expect(await addIfNew(two, name, entry(0))).toMatchObject([{ status: AddStatus.ADDED }]);
  expect(await listed(one, name)).toEqual([entry(0)]);
});

test('past its size a collection loses what was written longest ago, and no more', async () => {
  const name = await create({ maxEntries: 3 });
  await add(one, name, ...[0, 1, 2, 3].map((at) => entry(at, { payload: at === 0 ? MEGABYTE : 'x' })));
  expect(await idsOn(two, name)).toBe('123');
  await two.deleteEntries({ collection: name, ids: ['2'] });
  await add(one, name, entry(1, { payload: 'y' }), entry(0));
  expect(await idsOn(two, name)).toBe('013');
  await Promise.all([addIfNew(one, name, entry(2)), addIfNew(two, name, entry(4))]);
  expect(await idsEverywhere(name)).toEqual(['024', '024', '024']);
  expect([await stored('KV_samesay-collection-'), await stored('samesay-payloads-')]).toEqual([3, 0]);
  await create({ maxEntries: 1 }, name);
  expect(await two.getCollection({ name })).toMatchObject({ collection: { maxEntries: 1 }, entryCount: 1 });
});

test('entries are deleted by filter', async () => {
  const name = await create();
  await add(one, name, ...[0, 1, 2, 3].map((at) => entry(at, { metadata: { rank: `${5 * at}` } })));
  const remove = async (ids, ...tests) => {
    const filters = tests.map((test) => MetadataFilter.create({ key: 'rank', ...test }));
    return (await two.deleteEntries({ collection: name, ids, filters })).deletedIds;
  };
  expect([await remove([]), await remove(['0', '3'], { above: '0' }), await remove([], { below: '10' })]).toEqual([
    [],
    ['3'],
    ['0', '1'],
  ]);
  await expect(remove([], {})).rejects.toThrow('no test');
  expect(await idsOn(one, name)).toBe('2');
});

test('an export keeps limits, payloads and the times of expiry', async () => {
  const name = await create({ ttlSeconds: 3600, maxEntries: 9 });
  await add(one, name, entry(0, { payload: 'kept' }), entry(1, { ttlSeconds: 60 }));
  const responses = await Readable.from(one.exportCollection({ name })).toArray();
  expect(responses[0].header.formatVersion).toBe(2);
  responses[0].header.collection.name = 'copy';
  pass(90);
  expect(await two.restoreCollection(Readable.from(responses))).toMatchObject({ entryCount: 1 });
  expect(await listed(one, 'copy')).toEqual(await listed(one, name));
  expect(await one.getCollection({ name: 'copy' })).toMatchObject({
    collection: { ttlSeconds: 3600, maxEntries: 9 },
    payloadCount: 1,
  });
});
