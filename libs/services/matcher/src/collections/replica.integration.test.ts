import { expect, test, vi } from 'vitest';
import { startNats } from '@samesay/testing/collections';
import { EntryBucket } from './entry-bucket';
import { Replica } from './replica';

const nats = await startNats();
const stored = (id: string, text: string) => ({ id, text, metadata: {}, vector: Float32Array.of(1) });

async function open(id: string) {
  const bucket = new EntryBucket(nats, id, id);
  await bucket.create();
  const encoder = { name: '', fingerprint: '', dimensions: 1 };
  return { bucket, replica: new Replica({ id, name: id, encoder, createdAt: 0 }, bucket) };
}

test.each([2, 200])('misses none of %i entries when the last is replaced while they are read', async (count) => {
  const { bucket, replica } = await open(`replaced-${count}`);
  await Promise.all(Array.from({ length: count }, (_, index) => bucket.put(stored(`${index + 1}`, 'old'))));
  const read = bucket.read.bind(bucket);
  vi.spyOn(bucket, 'read').mockImplementationOnce(async (...range) => {
    await bucket.put(stored(`${count}`, 'new'));
    return read(...range);
  });
  await replica.catchUp();
  expect([replica.entries.size, replica.entries.get(`${count}`)?.text]).toEqual([count, 'new']);
});

test('reads to the end of a bucket whose last message an operator has removed', async () => {
  const { bucket, replica } = await open('large');
  await Promise.all(Array.from({ length: 200 }, (_, index) => bucket.put(stored(`${index}`, 'x'.repeat(10_000)))));
  await nats.admin.streams.deleteMessage('KV_samesay-collection-default-large', (await bucket.state()).revision);
  await replica.catchUp();
  expect(replica.entries.size).toBe(199);
});

test('a conditional write holds only on the latest revision, even in a new bucket', async () => {
  const { bucket } = await open('conditional');
  const { revision } = await bucket.state();
  const changes = await Promise.all(['a', 'b'].map((id) => bucket.putAfter(revision, stored(id, ''))));
  expect(changes.map((change) => change?.entry?.id)).toEqual(['a', undefined]);
});

test('says when an entry is too large for NATS, is of a newer format, or has lost its collection', async () => {
  const { bucket, replica } = await open('faults');
  await expect(bucket.put(stored('a', 'x'.repeat(2 ** 20)))).rejects.toThrow(/max_payload/);
  await nats.stream.publish('$KV.samesay-collection-default-faults.default.a', '{"formatVersion":3}');
  await expect(replica.catchUp()).rejects.toThrow(/format version 3.*Upgrade/);
  await bucket.destroy();
  await expect(bucket.put(stored('a', ''))).rejects.toMatchObject({ kind: 'not-found' });
});

test('knows that it is stale when a key is purged, even if another comes with it, and not otherwise', async () => {
  const { bucket, replica } = await open('purged');
  const { key } = await bucket.put(stored('a', ''));
  await replica.catchUp();
  // Its own write overtakes the state that it has asked for.
  const before = await bucket.state();
  replica.note(await bucket.put(stored('b', '')));
  vi.spyOn(bucket, 'state').mockResolvedValueOnce(before);
  await replica.catchUp();
  expect(replica.isStale).toBe(false);

  await bucket.purge(key);
  await bucket.put(stored('c', ''));
  await replica.catchUp();
  expect(replica.isStale).toBe(true);
});
