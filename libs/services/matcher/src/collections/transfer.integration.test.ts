import { withoutNats as refusing } from '@samesay/nats';
import { CollectionServiceDefinition, SearchOptions, type RestoreCollectionRequest } from '@samesay/proto';
import { bind, connect, startService } from '@samesay/rpc';
import { afterFile, entry, startNats, startReplica } from '@samesay/testing/collections';
import { expect, test } from 'vitest';

const server = await startNats();
const replica = await startReplica(server);

async function clientOf(name: string, service: ReturnType<typeof bind>) {
  const { address, stop } = await startService({ name, services: [service] });
  const client = connect(CollectionServiceDefinition, address);
  afterFile(() => (client.close(), stop()));
  return { address, client };
}

const { client: withoutNats } = await clientOf('gateway', refusing(CollectionServiceDefinition));
const matcher = await clientOf('matcher', bind(CollectionServiceDefinition, replica));
const { client } = await clientOf('gateway', bind(CollectionServiceDefinition, matcher.client));

const entries = Array.from({ length: 300 }, (_, index) => entry(`e${index}`, `book ${index}`, { page: `${index}` }));
entries.push(entry('ticket', 'my order #48213 is bad'));
await client.createCollection({ name: 'source', model: '', allowExisting: false });
await client.addEntries({ collection: 'source', entries, model: '' });

async function exportOf(name: string) {
  const responses = [];
  for await (const response of client.exportCollection({ name })) responses.push(response);
  return responses;
}

async function restore(name: string, edit = (_: RestoreCollectionRequest[]): unknown => undefined) {
  const requests = await exportOf('source');
  requests[0].header!.collection!.name = name;
  edit(requests);
  return client.restoreCollection(
    (async function* () {
      yield* requests;
    })(),
  );
}

test('a restored collection equals its source, and nothing is encoded for it', async () => {
  const encoded = replica.encoded().length;
  expect(await restore('copy')).toMatchObject({ collection: { name: 'copy' }, entryCount: 301 });
  expect((await exportOf('copy')).slice(1)).toEqual((await exportOf('source')).slice(1));
  expect(replica.encoded()).toHaveLength(encoded);
  const options = SearchOptions.create({ same: 'request' });
  const { matches } = await client.searchEntries({
    collection: 'copy',
    text: 'Hi,\nmy order #48213 is bad',
    options,
    topK: 1,
  });
  expect(matches).toMatchObject([{ entry: { id: 'ticket' }, probability: 0.999 }]);
  await expect(restore('copy')).rejects.toThrow(/already a collection "copy"/);
});

test.each<[string, (requests: RestoreCollectionRequest[]) => unknown, RegExp]>([
  ['is cut short', (requests) => requests.pop(), /ends after 250 of its 301 entries/],
  ['has no header', (requests) => requests.shift(), /does not start with a header/],
  ['is newer', ([{ header }]) => (header!.formatVersion = 3), /format version 3.*Upgrade/],
  ['has a damaged vector', (requests) => requests[2].entries[0].vector.fill(0), /Entry 251 .* unit length/],
  ['repeats an id', (requests) => (requests[1].entries[1].entry!.id = 'e0'), /Entry 2 .* earlier entry/],
])('an export that %s leaves nothing behind', async (_, edit, message) => {
  const streams = await server.admin.streams.names().next();
  await expect(restore('broken', edit)).rejects.toThrow(message);
  await expect(client.getCollection({ name: 'broken' })).rejects.toMatchObject({ kind: 'not-found' });
  expect(await server.admin.streams.names().next()).toEqual(streams);
});

test('a gateway without NATS says so', async () => {
  await expect(withoutNats.listCollections({})).rejects.toThrow(/no NATS, so it has no collections/);
});
