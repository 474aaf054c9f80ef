import pLimit from 'p-limit';
import { isFull, keyOf } from '@samesay/nats';
import { AddOutcome, AddStatus, type Entry } from '@samesay/proto';
import { batchesOf, pace, toFailure, SamesayError, type Call } from '@samesay/system';
import { decidedSearch, type Searcher } from './decided-search';
import type { StoredEntry } from './entry-bucket';
import { vectorFor } from './entry-index';
import { acceptEntry, checkEntryCount, metadataKey, orItemError } from './input-checks';
import type { Replica } from './collection-store';
import { comparedText, Search, SEARCHES_AT_ONCE, type SearchScope } from './search';
import type { Embed } from './sentence-vectors';

/** An entry that is ready to store, or why it cannot be. */
type Prepared = StoredEntry | SamesayError;
type Add = (entry: StoredEntry) => Promise<Partial<AddOutcome>>;

export const WRITES_AT_ONCE: number = 128;

const isSame = (x: Entry, y: Entry): boolean =>
  x.text === y.text && metadataKey(x.metadata) === metadataKey(y.metadata);

/** Checks each entry and gives it its vectors. One whose id already has its text is not encoded again. */
async function prepare(replica: Replica, given: Entry[], embed: Embed): Promise<Prepared[]> {
  const prepared = await Promise.all(given.map((entry) => orItemError(() => acceptEntry(entry))));
  const valid = prepared.filter((entry): entry is Entry => !(entry instanceof SamesayError));
  const held = new Map(valid.flatMap(({ id }) => replica.entries.get(id) ?? []).map((entry) => [entry.text, entry]));
  const forms = new Map<string, string[]>();
  for (const [step, { text }] of valid.entries()) {
    if (!held.has(text)) forms.set(text, [comparedText('meaning', text), comparedText('request', text)]);
    await pace(step);
  }
  const vectors = await embed([...forms.values()].flat());
  return prepared.map((entry) => {
    if (entry instanceof SamesayError) return entry;
    const own = forms.get(entry.text);
    if (!own) return { ...(held.get(entry.text) as StoredEntry), ...entry };
    const [vector, requestVector] = own.map((form) => vectors.get(form) as Float32Array);
    return requestVector === vector ? { ...entry, vector } : { ...entry, vector, requestVector };
  });
}

/** An entry that failed its checks is answered under the id that it came with. */
async function outcomeOf(given: Entry, entry: Prepared, add: Add): Promise<AddOutcome> {
  const result = entry instanceof SamesayError ? entry : await orItemError(() => add(entry));
  const fields = result instanceof SamesayError ? { status: AddStatus.FAILED, failure: toFailure(result) } : result;
  return AddOutcome.create({ id: entry instanceof SamesayError ? given.id : entry.id, ...fields });
}

/** Writes go out in order on one connection, so of two entries with one id the later stays. */
export async function addAll(replica: Replica, given: Entry[], embed: Embed, call?: Call): Promise<AddOutcome[]> {
  const entries = await prepare(replica, given, embed);
  call?.signal?.throwIfAborted();
  const inTurn = pLimit(WRITES_AT_ONCE);
  const sent = new Map<string, Entry>();
  let { size } = replica.entries;
  const add: Add = async (entry) => {
    const before = sent.get(entry.id) ?? replica.entries.get(entry.id);
    if (before && isSame(before, entry)) return { status: AddStatus.UNCHANGED };
    if (!before) checkEntryCount(size + 1);
    size += Number(!before);
    sent.set(entry.id, entry);
    replica.note(await inTurn(() => replica.bucket.put(entry)));
    return { status: before ? AddStatus.REPLACED : AddStatus.ADDED };
  };
  return Promise.all(entries.map((entry, index) => outcomeOf(given[index], entry, add)));
}

/** The write holds only if the bucket is still as the search saw it. If not, the search runs again on what is new. */
async function addUnlessFound(
  replica: Replica,
  entry: StoredEntry,
  search: Searcher,
  signal?: AbortSignal,
): Promise<Partial<AddOutcome>> {
  for (; ; await replica.catchUp()) {
    signal?.throwIfAborted();
    const { revision } = replica;
    const [holder, { size }] = [replica.entries.get(entry.id), replica.entries];
    if (holder && isSame(holder, entry)) return { status: AddStatus.UNCHANGED };
    const [duplicate] = await search.matchesIn(replica.entries);
    if (duplicate) return { status: AddStatus.DUPLICATE, duplicate };
    if (holder) {
      const remedy = 'Give this one another id, or replace that one with a plain add.';
      throw new SamesayError('invalid-input', `The id belongs to an entry that is no duplicate of this one. ${remedy}`);
    }
    checkEntryCount(size + 1);
    const change = await replica.bucket.putAfter(revision, entry);
    if (!change) continue;
    replica.note(change);
    return { status: AddStatus.ADDED };
  }
}

export async function addNew(replica: Replica, given: Entry[], scope: SearchScope): Promise<AddOutcome[]> {
  const entries = await prepare(replica, given, scope.embed);
  const outcomes: AddOutcome[] = [];
  for await (const group of batchesOf(entries, SEARCHES_AT_ONCE)) {
    // Side by side and ahead of their turns, which then have only the entries added meanwhile to verify.
    const searches = new Map<Prepared, Searcher>();
    const lookAhead = async (entry: Prepared): Promise<unknown> => {
      if (entry instanceof SamesayError) return;
      const [text, vector] = [comparedText(scope.sense, entry.text), vectorFor(scope.sense, entry)];
      const search = await decidedSearch(scope, entry.text, vector, (own) => Search.open(own, text, vector));
      searches.set(entry, search);
      return orItemError(() => search.matchesIn(replica.entries));
    };
    await Promise.all(group.map(lookAhead));
    const add: Add = (entry) =>
      replica.writeInTurn(() => addUnlessFound(replica, entry, searches.get(entry) as Searcher, scope.call?.signal));
    for (const entry of group) outcomes.push(await outcomeOf(given[outcomes.length], entry, add));
  }
  return outcomes;
}

async function deleteKey(replica: Replica, key: string): Promise<void> {
  try {
    replica.note(await replica.bucket.delete(key));
  } catch (error) {
    if (!isFull(error)) throw error;
    await replica.bucket.purge(key);
  }
}

/** Gives the ids that had an entry. */
export async function deleteAll(replica: Replica, ids: string[]): Promise<string[]> {
  const held = [...new Set(ids)].filter((id) => replica.entries.get(id));
  await pLimit(WRITES_AT_ONCE).map(held, (id) => deleteKey(replica, keyOf(id)));
  return held;
}
