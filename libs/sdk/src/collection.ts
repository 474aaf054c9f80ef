import { AddStatus, Entry, SearchOptions, type AddOutcome, type EntryMatch as MatchMessage } from '@samesay/proto';
import { fromFailure, SamesayError } from '@samesay/system';
import { check } from './arguments';
import type { Addition, Collection, EntryMatch, FilterOptions, NewEntry, OrError } from './samesay';
import type { Session } from './session';

// Well under a server's limits on one call, even if every text is as long as is allowed.
const BATCH: number = 100;

const STATUSES: Partial<Record<AddStatus, Addition['status']>> = {
  [AddStatus.REPLACED]: 'replaced',
  [AddStatus.UNCHANGED]: 'unchanged',
  [AddStatus.DUPLICATE]: 'duplicate',
};

/** Of an entry that did not fail. */
export function statusName(status: AddStatus): Addition['status'] {
  return STATUSES[status] ?? 'added';
}

async function inBatches<Item, Result>(
  items: readonly Item[],
  send: (batch: Item[]) => Promise<Result[]>,
): Promise<Result[]> {
  const results: Result[] = [];
  for (let start = 0; start < items.length; start += BATCH)
    results.push(...(await send(items.slice(start, start + BATCH))));
  return results;
}

function matchOf({ entry, probability }: MatchMessage): EntryMatch {
  const { id, text, metadata } = Entry.create(entry);
  return { id, text, metadata, probability };
}

function additionOf({ id, status, duplicate, failure }: AddOutcome): OrError<Addition> {
  if (failure) return { error: fromFailure(failure) };
  return { id, status: statusName(status), ...(duplicate && { duplicate: matchOf(duplicate) }) };
}

async function addEach(
  entries: readonly (string | NewEntry)[],
  send: (entries: Entry[]) => Promise<{ outcomes: AddOutcome[] }>,
): Promise<OrError<Addition>[]> {
  check('entries', { entries });
  const messages = entries.map((entry) => Entry.create(typeof entry === 'string' ? { text: entry } : entry));
  return inBatches(messages, async (batch) => (await send(batch)).outcomes.map(additionOf));
}

export async function openCollection(session: Session, name: string): Promise<Collection> {
  check('text', { name });
  const { backend, model } = session;
  // Looked for first, so that a key that may only read can open it.
  await backend.ask('getCollection', { name }).catch((error: unknown) => {
    if (!(error instanceof SamesayError && error.kind === 'not-found')) throw error;
    return backend.ask('createCollection', { name, model, allowExisting: true });
  });

  const searching = ({ same, fast, where = {}, ...compare }: FilterOptions): SearchOptions => {
    const filters = Object.entries(where).map(([key, values]) => ({ key, oneOf: [values].flat() }));
    return SearchOptions.create({ same, fast, filters, compare: session.compareOptions(compare) });
  };
  const collection = name;
  return {
    add: (given, options = {}) =>
      session.run(options, async () => {
        check('call', { options });
        return addEach(given, (entries) => backend.ask('addEntries', { collection, entries, model }, options.signal));
      }),

    addIfNew: (given, options = {}) =>
      session.run(options, async () => {
        check('addIfNew', { options });
        const request = { collection, options: searching(options) };
        return addEach(given, (entries) => backend.ask('addEntriesIfNew', { ...request, entries }, options.signal));
      }),

    search: (text, options = {}) =>
      session.run(options, async () => {
        check('text', { text });
        check('search', { options });
        const request = { collection, text, options: searching(options), topK: options.top ?? 0 };
        return (await backend.ask('searchEntries', request, options.signal)).matches.map(matchOf);
      }),

    delete: (ids, options = {}) =>
      session.run(options, async () => {
        check('texts', { ids });
        check('call', { options });
        return inBatches(ids, async (batch) => {
          return (await backend.ask('deleteEntries', { collection, ids: batch, filters: [] }, options.signal))
            .deletedIds;
        });
      }),

    drop: () => session.run({}, async () => void (await backend.ask('dropCollection', { name }))),
  };
}
