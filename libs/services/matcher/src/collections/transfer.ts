import pLimit from 'p-limit';
import { bytesOf, dot, floatsOf } from '@samesay/math';
import { FORMAT_VERSION } from '@samesay/nats';
import type {
  Entry,
  ExportCollectionResponse,
  ExportedEntry,
  ExportHeader,
  RestoreCollectionRequest,
  RestoreCollectionResponse,
  SentenceEncoder,
} from '@samesay/proto';
import { batchesOf, messageOf, SamesayError, type Call } from '@samesay/system';
import { CHUNK_ENTRIES, Delivery, toEntry } from './delivery';
import { CACHE_FORMAT_VERSION, type StoredEntry } from './entry-bucket';
import { acceptEntry, checkEntryCount, checkName } from './input-checks';
import { nameTaken, toCollection, type CollectionStore } from './collection-store';
import { WRITES_AT_ONCE, type Replica } from './replica';
import { checkRetention, type Retention } from './retention';

const UNIT_LENGTH_TOLERANCE: number = 0.01;

/** Groups items into messages that stay under the 4 MB that a gRPC client takes by default. */
export function inChunks<Item>(
  items: Iterable<Item> | AsyncIterable<Item>,
  contentOf: (item: Item) => Entry | string | undefined,
  most: number = CHUNK_ENTRIES,
): AsyncIterable<Item[]> {
  return batchesOf(items, most, (item) => JSON.stringify(contentOf(item) ?? '').length);
}

/** Oldest first, so that a restored collection breaks ties as this one does. */
export async function* exportOf(replica: Replica): AsyncIterable<ExportCollectionResponse> {
  const { record, retention } = replica;
  const all = replica.entries.all();
  const isCache =
    retention.ttlSeconds || retention.maxEntries || all.some((entry) => entry.payloadRef ?? entry.expiresAt);
  const formatVersion = isCache ? CACHE_FORMAT_VERSION : FORMAT_VERSION;
  yield { header: { formatVersion, collection: toCollection(record, retention), entryCount: all.length }, entries: [] };
  const exported = (entry: Entry, { vector }: StoredEntry): ExportedEntry => ({
    entry,
    vector: bytesOf(vector),
    requestVector: new Uint8Array(),
  });
  // The header has counted an entry that goes meanwhile, so it comes as one that has expired.
  const asExpired = (entry: StoredEntry): Entry => toEntry({ ...entry, expiresAt: 0 });
  for await (const entries of new Delivery(replica).inChunks(all, exported, asExpired))
    yield { header: undefined, entries };
}

export function damagedExport(reason: string): SamesayError {
  const remedy = 'Nothing was restored. Use a whole export, as `samesay collections export` writes it.';
  return new SamesayError('invalid-input', `The export cannot be used: ${reason}. ${remedy}`);
}

function acceptHeader(header: ExportHeader | undefined): {
  name: string;
  encoder: SentenceEncoder;
  count: number;
  retention: Retention;
} {
  if (header && header.formatVersion > CACHE_FORMAT_VERSION) {
    const versions = `format version ${header.formatVersion}, and this samesay reads version ${CACHE_FORMAT_VERSION}`;
    throw new SamesayError('invalid-input', `The export has ${versions}. Upgrade samesay.`);
  }
  const { name = '', encoder, ttlSeconds, maxEntries } = header?.collection ?? {};
  if (!header?.formatVersion || !encoder?.fingerprint || !encoder.dimensions)
    throw damagedExport('it does not start with a header');
  checkName(name);
  checkEntryCount(header.entryCount);
  checkRetention({ ttlSeconds, maxEntries });
  return { name, encoder, count: header.entryCount, retention: { ttlSeconds, maxEntries } };
}

function acceptVector(bytes: Uint8Array, dimensions: number): Float32Array {
  const vector = bytes.length === dimensions * Float32Array.BYTES_PER_ELEMENT ? floatsOf(bytes) : undefined;
  if (vector && Math.abs(dot(vector, vector) - 1) < UNIT_LENGTH_TOLERANCE) return vector;
  throw new Error(`Its vector is not ${dimensions} numbers at unit length.`);
}

function acceptExported({ entry, vector }: ExportedEntry, dimensions: number): StoredEntry {
  if (!entry?.id) throw new Error('It has no id.');
  return { ...acceptEntry(entry), vector: acceptVector(vector, dimensions) };
}

/** A copy with entries missing would pass for the original, so here one bad entry does fail the whole. */
export async function restore(
  store: CollectionStore,
  requests: AsyncIterator<RestoreCollectionRequest, undefined>,
  call?: Call,
): Promise<RestoreCollectionResponse> {
  const { value: first } = await requests.next();
  const { name, encoder, count, retention } = acceptHeader(first?.header);
  if (await store.find(name)) nameTaken(name);
  await store.checkRoomForOne();

  const ids = new Set<string>();
  const accept = (exported: ExportedEntry): StoredEntry => {
    try {
      const entry = acceptExported(exported, encoder.dimensions);
      if (ids.has(entry.id)) throw new Error('An earlier entry has its id.');
      if (ids.size === count) throw new Error(`The header counts ${count}.`);
      ids.add(entry.id);
      return entry;
    } catch (error) {
      const message = `Entry ${ids.size + 1} of the export cannot be used, so nothing was restored. ${messageOf(error)}`;
      throw new SamesayError(error instanceof SamesayError ? error.kind : 'invalid-input', message);
    }
  };
  let entryCount = 0;
  const { record, isNew } = await store.create(name, encoder, async (bucket) => {
    await bucket.setRetention(retention);
    const inTurn = pLimit(WRITES_AT_ONCE);
    for (let request = first; request; request = (await requests.next()).value) {
      const live = request.entries.map(accept).filter(({ expiresAt = Infinity }) => expiresAt > Date.now());
      await inTurn.map(await inTurn.map(live, (entry) => bucket.withStoredPayload(entry)), (entry) =>
        bucket.put(entry),
      );
      entryCount += live.length;
    }
    if (ids.size < count) throw damagedExport(`it ends after ${ids.size} of its ${count} entries`);
    call?.signal?.throwIfAborted();
  });
  return isNew ? { collection: toCollection(record, retention), entryCount } : nameTaken(name);
}
