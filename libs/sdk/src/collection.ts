import {
  AddStatus,
  Entry as EntryMessage,
  SearchOptions,
  type AddOutcome,
  type Collection as CollectionMessage,
  type EntryMatch as MatchMessage,
} from '@samesay/proto';
import { batchesOf, fromFailure, SamesayError } from '@samesay/system';
import { check, checked } from './arguments';
import { filtersOf } from './filters';
import type {
  AddOptions,
  Addition,
  Collection,
  CollectionInfo,
  CollectionOptions,
  Entry,
  EntryMatch,
  FilterOptions,
  Items,
  NewEntry,
  OrError,
  Samesay,
} from './samesay';
import type { Session } from './session';

// Well under a server's limits on one call, even if every text is as long as is allowed.
const BATCH: number = 100;
/** So many of the largest payloads fit in one response. */
const PAYLOADS_A_CALL = 30;
const DEFAULT_TOP = 5;

const STATUSES: Partial<Record<AddStatus, Addition['status']>> = {
  [AddStatus.REPLACED]: 'replaced',
  [AddStatus.UNCHANGED]: 'unchanged',
  [AddStatus.DUPLICATE]: 'duplicate',
};

/** Of an entry that did not fail. */
export function statusName(status: AddStatus): Addition['status'] {
  return STATUSES[status] ?? 'added';
}

function ifNotFound(error: unknown): undefined {
  if (!(error instanceof SamesayError && error.kind === 'not-found')) throw error;
}

async function inBatches<Item, Result>(
  batches: AsyncIterable<Item[]>,
  send: (batch: Item[]) => Promise<Result[]>,
): Promise<Result[]> {
  const results: Result[] = [];
  for await (const batch of batches) results.push(...(await send(batch)));
  return results;
}

function entryOf(message: EntryMessage | undefined): Entry {
  const { id, text, metadata, payload, expireTime } = EntryMessage.create(message);
  return { id, text, metadata, ...(payload && { payload }), ...(expireTime && { expireTime }) };
}

const matchOf = ({ entry, probability }: MatchMessage): EntryMatch => ({ ...entryOf(entry), probability });

function additionOf({ id, status, duplicate, failure }: AddOutcome): OrError<Addition> {
  if (failure) return { error: fromFailure(failure) };
  return { id, status: statusName(status), ...(duplicate && { duplicate: matchOf(duplicate) }) };
}

function infoOf(collection: CollectionMessage | undefined): Omit<CollectionInfo, 'entryCount'> {
  const { name, encoder, createTime, ttlSeconds, maxEntries } = collection as CollectionMessage;
  const limits = { ...(ttlSeconds && { ttlSeconds }), ...(maxEntries && { maxEntries }) };
  return { name, encoder: encoder?.name ?? '', createTime: createTime as Date, ...limits };
}

function addEach(
  entries: Items<string | NewEntry>,
  { ttlSeconds, most }: Pick<AddOptions, 'ttlSeconds'> & { most: number },
  send: (entries: EntryMessage[]) => Promise<{ outcomes: AddOutcome[] }>,
): Promise<OrError<Addition>[]> {
  const messageOf = (given: string | NewEntry): EntryMessage => {
    const entry = typeof given === 'string' ? { text: given } : given;
    const metadata = Object.fromEntries(
      Object.entries(entry.metadata ?? {}).map(([key, value]) => [key, String(value)]),
    );
    return EntryMessage.create({
      ...entry,
      id: entry.id?.toString(),
      metadata,
      ttlSeconds: entry.ttlSeconds ?? ttlSeconds,
    });
  };
  const sizeOf = (entry: string | NewEntry): number => (typeof entry === 'string' ? 0 : (entry.payload?.length ?? 0));
  const batches = batchesOf(checked('entry', 'entries', entries), most, sizeOf);
  return inBatches(batches, async (batch) => (await send(batch.map(messageOf))).outcomes.map(additionOf));
}

export function collectionMethods(session: Session): Pick<Samesay, 'collection' | 'collections' | 'restore'> {
  const { backend, model } = session;

  async function ensure(
    name: string,
    { create = true, ttlSeconds, maxEntries, signal }: CollectionOptions,
  ): Promise<void> {
    // Looked for first, so that a key that may only read can open it.
    const looking = backend.ask('getCollection', { name }, signal);
    const held = (await (create ? looking.catch(ifNotFound) : looking))?.collection;
    const isAsAsked = (asked: number | undefined, own: number = 0): boolean => asked === undefined || asked === own;
    if (held && isAsAsked(ttlSeconds, held.ttlSeconds) && isAsAsked(maxEntries, held.maxEntries)) return;
    await backend.ask('createCollection', { name, model, allowExisting: true, ttlSeconds, maxEntries }, signal);
  }

  return {
    collection: (name, options = {}) =>
      session.run(options, async () => {
        check('text', { name });
        check('collection', { options });
        await ensure(name, options);
        return collectionOn(session, name);
      }),

    collections: (options = {}) =>
      session.run(options, async () => {
        check('call', { options });
        return (await backend.ask('listCollections', {}, options.signal)).collections.map(infoOf);
      }),

    restore: (name, path, options = {}) =>
      session.run(options, async () => {
        check('text', { name, path });
        check('call', { options });
        await backend.ask('restoreFrom', { name, path }, options.signal);
        return collectionOn(session, name);
      }),
  };
}

function collectionOn(session: Session, collection: string): Collection {
  const { backend, model } = session;
  const searching = ({ same, fast, candidates, where, omitPayloads, ...compare }: FilterOptions): SearchOptions =>
    SearchOptions.create({
      same,
      fast,
      candidates,
      omitPayloads,
      filters: filtersOf(where),
      compare: session.compareOptions(compare),
    });
  return {
    add: (given, options = {}) =>
      session.run(options, async () => {
        check('add', { options });
        return addEach(given, { ...options, most: BATCH }, (entries) =>
          backend.ask('addEntries', { collection, entries, model }, options.signal),
        );
      }),

    addIfNew: (given, options = {}) =>
      session.run(options, async () => {
        check('addIfNew', { options });
        const request = { collection, options: searching(options) };
        return addEach(given, { ...options, most: PAYLOADS_A_CALL }, (entries) =>
          backend.ask('addEntriesIfNew', { ...request, entries }, options.signal),
        );
      }),

    search: (text, options = {}) =>
      session.run(options, async () => {
        check('text', { text });
        check('search', { options });
        const request = { collection, text, options: searching(options), topK: options.top ?? 0 };
        return (await backend.ask('searchEntries', request, options.signal)).matches.map(matchOf);
      }),

    searchMany: (given, options = {}) =>
      session.run(options, async () => {
        check('search', { options });
        const request = { collection, options: searching(options), topK: options.top ?? DEFAULT_TOP };
        const most = options.omitPayloads ? BATCH : Math.floor(PAYLOADS_A_CALL / request.topK);
        return inBatches(batchesOf(checked('text', 'texts', given), most), async (texts) => {
          const { outcomes } = await backend.ask('searchEntriesBatch', { ...request, texts }, options.signal);
          return outcomes.map(({ matches, failure }): OrError<{ matches: EntryMatch[] }> =>
            failure ? { error: fromFailure(failure) } : { matches: matches.map(matchOf) },
          );
        });
      }),

    get: (id, options = {}) =>
      session.run(options, async () => {
        check('id', { id });
        check('call', { options });
        const found = await backend.ask('getEntry', { collection, id: String(id) }, options.signal).catch(ifNotFound);
        return found && entryOf(found.entry);
      }),

    async *list(options = {}) {
      check('list', { options });
      const { where, omitPayloads, signal } = options;
      for (let [afterId, left] = [options.after ?? '', options.limit ?? Infinity]; left > 0;) {
        const request = {
          collection,
          filters: filtersOf(where),
          afterId,
          limit: left < Infinity ? left : 0,
          omitPayloads,
        };
        const { entries, isLast } = await session.run(options, () => backend.ask('listPage', request, signal));
        yield* entries.map(entryOf);
        if (isLast) return;
        [afterId, left] = [entries[entries.length - 1].id, left - entries.length];
      }
    },

    info: (options = {}) =>
      session.run(options, async () => {
        check('call', { options });
        const found = await backend.ask('getCollection', { name: collection }, options.signal);
        return { ...infoOf(found.collection), entryCount: found.entryCount };
      }),

    delete: (given, options = {}) =>
      session.run(options, async () => {
        check('call', { options });
        return inBatches(batchesOf(checked('id', 'ids', given), BATCH), async (ids) => {
          const request = { collection, ids: ids.map(String), filters: [] };
          return (await backend.ask('deleteEntries', request, options.signal)).deletedIds;
        });
      }),

    deleteWhere: (where, options = {}) =>
      session.run(options, async () => {
        check('where', { where });
        check('call', { options });
        const filters = filtersOf(where);
        if (filters.length === 0)
          throw new SamesayError('invalid-input', 'The argument where is empty. Give a test, or drop the collection.');
        return (await backend.ask('deleteEntries', { collection, ids: [], filters }, options.signal)).deletedIds;
      }),

    export: (path, options = {}) =>
      session.run(options, async () => {
        check('text', { path });
        check('call', { options });
        await backend.ask('exportTo', { name: collection, path }, options.signal);
      }),

    drop: () => session.run({}, async () => void (await backend.ask('dropCollection', { name: collection }))),
  };
}
