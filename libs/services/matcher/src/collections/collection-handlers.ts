import type { Engine, PinnedModel } from '@samesay/compare';
import { DEFAULT_TOP_K } from '@samesay/dedupe';
import { LabelStore, Records, type Nats } from '@samesay/nats';
import type { CollectionServiceDefinition, SearchOptions } from '@samesay/proto';
import type { Handlers } from '@samesay/rpc';
import { checkLimit, fromFailure, SamesayError, setting, type Call } from '@samesay/system';
import { CollectionStore, nameTaken, toCollection } from './collection-store';
import { Delivery } from './delivery';
import { byId } from './entry-index';
import { checkBatchSize, checkName, entryTest } from './input-checks';
import type { Replica } from './replica';
import { checkRetention } from './retention';
import { planSearch, searchAll, type SearchScope } from './search';
import { embedding, modelFor, sentenceEncoderOf } from './sentence-vectors';
import { exportOf, restore } from './transfer';
import { addAll, addNew, deleteAll } from './writes';

export type Collections = Handlers<CollectionServiceDefinition>;

export async function openCollections(
  parts: Engine & { nats: Nats },
): Promise<{ handlers: Collections; close(): void }> {
  const { nats, encoder, pin, comparer } = parts;
  // Read now, since a wrong value would later pass for an error of each entry.
  for (const limit of ['ID_CHARACTERS', 'METADATA_BYTES', 'PAYLOAD_BYTES', 'COLLECTION_ENTRIES'] as const)
    setting(`SAMESAY_MAX_${limit}`);
  const store = new CollectionStore(nats, await Records.open(nats, 'samesay-collections'));
  const labelStore = await LabelStore.open(nats);

  async function open(name: string, modelName: string): Promise<[Replica, PinnedModel]> {
    const [replica, model] = await Promise.all([store.current(name), pin(modelName)]);
    return [replica, await modelFor(replica.record, model, pin)];
  }

  async function openSearch(
    name: string,
    options: SearchOptions | undefined,
    wanted: number,
    call?: Call,
  ): Promise<[Replica, SearchScope]> {
    const passes = entryTest(options?.filters ?? []);
    checkLimit('SAMESAY_MAX_SEARCH_CANDIDATES', Math.max(wanted, options?.candidates ?? 0), 'Ask for fewer');
    const [[replica, model], labels] = await Promise.all([
      open(name, options?.compare?.model ?? ''),
      labelStore.current(),
    ]);
    const topK = wanted || DEFAULT_TOP_K;
    const plan = await planSearch(options, topK, model);
    const delivery = new Delivery(replica, options?.omitPayloads);
    return [
      replica,
      { ...plan, topK, passes, labels, delivery, embed: embedding(encoder, model, call), encoder, comparer, call },
    ];
  }

  const handlers: Collections = {
    async createCollection({ name, model: modelName, allowExisting, ttlSeconds, maxEntries }, call) {
      const retention = { ttlSeconds, maxEntries };
      checkName(name);
      checkRetention(retention);
      const [existing, model] = await Promise.all([store.find(name), pin(modelName)]);
      if (!existing) await store.checkRoomForOne();
      const { record, isNew } = existing
        ? { record: existing, isNew: false }
        : await store.create(name, await sentenceEncoderOf(model, embedding(encoder, model, call)), (bucket) =>
            bucket.setRetention(retention),
          );
      if (!isNew && !allowExisting) nameTaken(name);
      await modelFor(record, model, pin);
      if (!isNew) await store.bucketOf(record).setRetention(retention);
      return { collection: await store.describe(record) };
    },
    async getCollection({ name }) {
      const { record, retention, entries } = await store.current(name);
      const all = entries.all();
      const countWith = (field: 'payloadRef' | 'expiresAt'): number | undefined =>
        all.filter((entry) => entry[field]).length || undefined;
      const counts = {
        entryCount: all.length,
        payloadCount: countWith('payloadRef'),
        expiringCount: countWith('expiresAt'),
      };
      return { collection: toCollection(record, retention), ...counts };
    },
    async listCollections() {
      return { collections: await Promise.all((await store.list()).map((record) => store.describe(record))) };
    },
    dropCollection: ({ name }) => store.drop(name).then(() => ({})),

    async addEntries({ collection, entries, model: modelName }, call) {
      checkBatchSize(entries.map(({ text }) => text));
      const [replica, model] = await open(collection, modelName);
      return { outcomes: await addAll(replica, entries, embedding(encoder, model, call), call) };
    },
    async addEntriesIfNew({ collection, entries, options }, call) {
      checkBatchSize(entries.map(({ text }) => text));
      const [replica, scope] = await openSearch(collection, options, 0, call);
      return { outcomes: await addNew(replica, entries, scope) };
    },
    async getEntry({ collection, id }) {
      const entry = await new Delivery(await store.current(collection)).current(id);
      if (entry) return { entry };
      const remedy = '`samesay collections entries` lists the entries.';
      throw new SamesayError('not-found', `The collection "${collection}" has no entry with that id. ${remedy}`);
    },
    async *listEntries({ collection, filters, afterId, limit, omitPayloads }) {
      const passes = entryTest(filters);
      const replica = await store.current(collection);
      const listed = replica.entries
        .all()
        .filter((entry) => entry.id > afterId && passes(entry))
        .sort(byId);
      const delivery = new Delivery(replica, omitPayloads);
      for await (const entries of delivery.inChunks(listed.slice(0, limit || undefined), (entry) => entry))
        yield { entries: entries.filter(passes) };
    },
    async deleteEntries({ collection, ids, filters = [] }) {
      checkBatchSize(ids);
      const passes = filters.length > 0 ? entryTest(filters) : undefined;
      return { deletedIds: await deleteAll(await store.current(collection), ids, passes) };
    },

    async searchEntries({ collection, text, options, topK }, call) {
      const { outcomes } = await handlers.searchEntriesBatch({ collection, texts: [text], options, topK }, call);
      const [{ matches, failure }] = outcomes;
      if (failure) throw fromFailure(failure);
      return { matches };
    },
    async searchEntriesBatch({ collection, texts, options, topK }, call) {
      checkBatchSize(texts);
      const [, scope] = await openSearch(collection, options, topK, call);
      return { outcomes: await searchAll(texts, scope) };
    },

    async *exportCollection({ name }) {
      yield* exportOf(await store.current(name));
    },
    restoreCollection(requests, call) {
      const iterator = requests[Symbol.asyncIterator]();
      return restore(store, iterator, call).finally(() => iterator.return?.());
    },
  };
  return { handlers, close: () => store.close() };
}
