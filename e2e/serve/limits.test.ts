import { CompareBatchRequest, GatewayServiceDefinition, JobServiceDefinition } from '@samesay/proto';
import { connect } from '@samesay/rpc';
import { eventually, openCli } from '@samesay/testing/cli';
import { startServe } from '@samesay/testing/serve';
import { metricAt } from '@samesay/testing/tiny-gateway';
import { transportsTo } from './routes.fixture';
import { describe, expect, it, onTestFinished } from 'vitest';

const HEAP_MIB = 384;
const RESIDENT_MIB = 1024;
// The other limits keep their defaults. Any of these that is set for the test run is tested at that value instead.
const LOWERED = {
  SAMESAY_MAX_UPLOAD_BYTES: 8 * 2 ** 20,
  SAMESAY_MAX_MESSAGE_BYTES: 16 * 2 ** 20,
  SAMESAY_MAX_COLLECTION_ENTRIES: 1500,
  SAMESAY_MAX_COLLECTIONS: 8,
  SAMESAY_MAX_OPEN_COLLECTIONS: 2,
  SAMESAY_MAX_LABELS: 20,
  // The tiny backbone reads 128 pieces.
  SAMESAY_MAX_SENTENCE_WORDS: 40,
};

const cli = await openCli(['corenlp', 'nats']);
const served = await startServe(cli, '--model tiny', {
  ...Object.fromEntries(Object.entries(LOWERED).map(([name, value]) => [name, process.env[name] ?? `${value}`])),
  NODE_OPTIONS: `--max-old-space-size=${HEAP_MIB}`,
});
const transports = transportsTo(served);
const limits: Record<string, number> = Object.fromEntries(
  (await served.gateway.info({ model: '' })).limits.map(({ setting, value }) => [
    setting.slice('SAMESAY_MAX_'.length),
    value,
  ]),
);

const times = (count: number, make = (index: number): unknown => index) =>
  Array.from({ length: count }, (_, index) => make(index));
const sentences = (count: number) => times(count, (index) => `The cat ${index} left.`).join(' ');
const same = (length: number) => ({ a: 'x'.repeat(length), b: 'x'.repeat(length) });

/** An item's failure is thrown, as a call's is. */
function callerOver(transport) {
  return async (name: string, request: object | string) => {
    const [response] = await transport(undefined, name, request);
    const failure = response.outcomes?.find((outcome) => outcome.failure)?.failure;
    if (failure)
      throw Object.assign(new Error(failure.message), { kind: failure.kind === 'ERROR_KIND_TOO_LARGE' && 'too-large' });
    return response;
  };
}
const overGrpc = callerOver(transports.grpc);
const add = (call, entries: unknown[], collection = 'notes') => call('AddEntries', { collection, entries });
const search = (call, options: object) =>
  call('SearchEntries', { collection: 'notes', text: 'cat', options: { ...options, fast: true } });
await overGrpc('CreateCollection', { name: 'notes' });

async function expectRefusal(attempt: Promise<unknown>, name: string) {
  const [value, limit] = [limits[name] + 1, limits[name]].map((count) => count.toLocaleString('en-US'));
  const message = expect.stringMatching(`${value}, over the limit of ${limit}\\..* raise SAMESAY_MAX_${name}\\.`);
  await expect(attempt).rejects.toMatchObject({ kind: 'too-large', message });
}

/** A request that holds `size` of what the limit counts. */
const REFUSING = {
  TEXT_CHARACTERS: (call, size) => call('Compare', { pair: { a: '😀'.repeat(size), b: 'cat' } }),
  TEXT_SENTENCES: (call, size) => call('Compare', { pair: { a: sentences(size), b: 'A dog came.' } }),
  BATCH_PAIRS: (call, size) => call('CompareBatch', { pairs: times(size, () => same(1)) }),
  BATCH_CHARACTERS(call, size) {
    const pairs = times(Math.floor(size / 2 / limits.TEXT_CHARACTERS), () => same(limits.TEXT_CHARACTERS));
    const rest = size % (2 * limits.TEXT_CHARACTERS);
    return call('CompareBatch', { pairs: rest ? [...pairs, { a: 'x'.repeat(rest) }] : pairs });
  },
  BATCH_ENTRIES: (call, size) => call('DeleteEntries', { collection: 'notes', ids: times(size, (id) => `no ${id}`) }),
  ID_CHARACTERS: (call, size) => add(call, [{ id: 'é'.repeat(size), text: 'cat' }]),
  METADATA_BYTES: (call, size) => add(call, [{ text: 'cat', metadata: { k: 'v'.repeat(size - 1) } }]),
  PAYLOAD_BYTES: (call, size) => add(call, [{ text: 'cat', payload: 'v'.repeat(size) }]),
  SEARCH_CANDIDATES: (call, size) => search(call, { candidates: size }),
  SEARCH_FILTERS: (call, size) => search(call, { filters: times(size, () => ({ key: 'k', oneOf: ['v'] })) }),
  MESSAGE_VALUES: (call, size) =>
    call('ListEntries', {
      collection: 'notes',
      filters: [{ key: 'k', noneOf: times(size - (call === overGrpc ? 3 : 5), () => 'v') }],
    }),
};

/** Over these limits a pair is still judged, and flagged. */
const FLAGGING = {
  // Three pieces frame a pair.
  PAIR_PIECES: ['ALIGNED_BY_SENTENCE', (size) => ({ a: 'cat '.repeat(size - 4), b: 'dog' })],
  SENTENCE_WORDS: ['SYNTAX_SKIPPED', (size) => ({ a: 'cat '.repeat(size), b: 'dog' })],
};

const OTHERS = {
  async MESSAGE_BYTES() {
    const client = connect(GatewayServiceDefinition, served.address);
    onTestFinished(client.close);
    const requestOf = (length: number) => CompareBatchRequest.create({ pairs: [{ a: 'x'.repeat(length) }] });
    const wrapping = CompareBatchRequest.encode(requestOf(2 ** 22)).finish().length - 2 ** 22;
    const { outcomes } = await client.compareBatch(requestOf(limits.MESSAGE_BYTES - wrapping));
    expect(outcomes[0].failure.message).toContain('SAMESAY_MAX_TEXT_CHARACTERS');
    await expectRefusal(client.compareBatch(requestOf(limits.MESSAGE_BYTES - wrapping + 1)), 'MESSAGE_BYTES');

    const post = (size: number) =>
      transports.http(undefined, 'Compare', `${'{"pair":{"a":"'.padEnd(size - 3, 'x')}"}}`);
    await expect(post(limits.MESSAGE_BYTES)).rejects.toThrow('SAMESAY_MAX_TEXT_CHARACTERS');
    await expectRefusal(post(limits.MESSAGE_BYTES + 1), 'MESSAGE_BYTES');
  },
  async UPLOAD_BYTES() {
    const jobs = connect(JobServiceDefinition, served.address);
    onTestFinished(jobs.close);
    const rows = Buffer.alloc(2 ** 20, 'a,b\n');
    async function* upload(size: number) {
      yield { header: { score: { format: 'csv' } }, last: false };
      for (let left = size; left > 0; left -= rows.length)
        yield { chunk: { name: 'data', data: rows.subarray(0, left) }, last: left <= rows.length };
    }
    await expectRefusal(jobs.submitJob(upload(limits.UPLOAD_BYTES + 1)), 'UPLOAD_BYTES');
    expect((await jobs.listJobs({ limit: 0 })).jobs).toEqual([]);
    await jobs.cancelJob((await jobs.submitJob(upload(limits.UPLOAD_BYTES))).job);
  },
  async PAIRS_AT_ONCE() {
    const pairs = times(limits.PAIRS_AT_ONCE + 1, (index) => ({ a: `cat ${index}`, b: 'dog' }));
    expect((await overGrpc('CompareBatch', { pairs })).outcomes).toHaveLength(pairs.length);
  },
  async COLLECTION_ENTRIES() {
    await overGrpc('CreateCollection', { name: 'full' });
    const entryOf = (id: number) => ({ id: `${id}`, text: `cat ${id}` });
    for (let first = 0; first < limits.COLLECTION_ENTRIES; first += limits.BATCH_ENTRIES) {
      const count = Math.min(limits.BATCH_ENTRIES, limits.COLLECTION_ENTRIES - first);
      await add(
        overGrpc,
        times(count, (index) => entryOf(first + index)),
        'full',
      );
    }
    await expectRefusal(add(overGrpc, [entryOf(-1)], 'full'), 'COLLECTION_ENTRIES');
    expect((await overGrpc('GetCollection', { name: 'full' })).entryCount).toBe(limits.COLLECTION_ENTRIES);
  },
  async LABELS() {
    const labelOf = (index: number) => ({ a: `cat ${index}`, b: 'dog', same: false });
    await overGrpc('SetLabels', { labels: times(limits.LABELS, labelOf) });
    await expectRefusal(overGrpc('SetLabels', { labels: [labelOf(-1)] }), 'LABELS');
  },
  async OPEN_COLLECTIONS() {
    const names = times(limits.OPEN_COLLECTIONS + 1, (index) => `open-${index}`) as string[];
    for (const name of names)
      await overGrpc('CreateCollection', { name }).then(() => add(overGrpc, [{ id: 'one', text: name }], name));
    for (const name of names)
      expect((await overGrpc('GetEntry', { collection: name, id: 'one' })).entry.text).toBe(name);
  },
  async COLLECTIONS() {
    const { collections } = await overGrpc('ListCollections', {});
    for (let count = collections.length; count < limits.COLLECTIONS; count++)
      await overGrpc('CreateCollection', { name: `c${count}` });
    await expectRefusal(overGrpc('CreateCollection', { name: 'one-more' }), 'COLLECTIONS');
  },
};

it('has a case for each limit that Info reports', () => {
  expect(Object.keys({ ...REFUSING, ...FLAGGING, ...OTHERS }).sort()).toEqual(Object.keys(limits).sort());
});

describe.each(['grpc', 'http'])('over %s, at the limit and one above', (transport) => {
  const call = transport === 'grpc' ? overGrpc : callerOver(transports.http);

  it.each(Object.keys(REFUSING))('%s', async (name) => {
    await REFUSING[name](call, limits[name]);
    await expectRefusal(REFUSING[name](call, limits[name] + 1), name);
  });

  it.each(Object.keys(FLAGGING))('%s', async (name) => {
    const [flag, pairOf] = FLAGGING[name];
    const flagsAt = async (size: number) =>
      (await call('Compare', { pair: pairOf(size), options: { full: true } })).verdict.flags;
    expect(await flagsAt(limits[name])).not.toContain(`FLAG_${flag}`);
    expect(await flagsAt(limits[name] + 1)).toContain(`FLAG_${flag}`);
  });
});

it('refuses a full message of empty pairs before it has read them all', async () => {
  const emptyPairs = Buffer.alloc(limits.MESSAGE_BYTES, Buffer.from([0x0a, 0]));
  const { compareBatch } = GatewayServiceDefinition.methods;
  const raw = { ...compareBatch, requestType: { encode: () => ({ finish: () => emptyPairs }) } };
  const client = connect({ ...GatewayServiceDefinition, methods: { raw } }, served.address);
  onTestFinished(client.close);
  await expect(client.raw({})).rejects.toThrow('SAMESAY_MAX_MESSAGE_VALUES');
  const json = `{"pairs":[${'{},'.repeat(limits.MESSAGE_BYTES / 3 - 10)}{}]}`;
  await expect(transports.http(undefined, 'CompareBatch', json)).rejects.toThrow('SAMESAY_MAX_MESSAGE_VALUES');
});

it.each(Object.keys(OTHERS))('%s, at the limit and one above', (name) => OTHERS[name]());

it('has lost no process on the way, and none has grown past its cap', async () => {
  expect(served.output.stderr).not.toContain('Starting it again');
  for (const [name, { metricsAddress }] of Object.entries(served.services)) {
    const bytes = await eventually(() => metricAt(metricsAddress, 'process_resident_memory_bytes'));
    expect(bytes / 2 ** 20, name).toSatisfy((size) => size > 0 && size < RESIDENT_MIB);
  }
});
