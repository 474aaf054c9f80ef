import pLimit from 'p-limit';
import { keyOf } from '@samesay/nats';
import { AddOutcome, AddStatus, type Entry } from '@samesay/proto';
import { batchesOf, toFailure, SamesayError, type Call } from '@samesay/system';
import { normalise } from '@samesay/text';
import { decidedSearch } from './decided-search';
import type { Searcher } from './delivery';
import type { AcceptedEntry, StoredEntry } from './entry-bucket';
import { acceptEntry, checkEntryCount, metadataKey, orItemError, type EntryTest } from './input-checks';
import { WRITES_AT_ONCE, type Replica } from './replica';
import { Search, SEARCHES_AT_ONCE, type SearchScope } from './search';
import type { Embed } from './sentence-vectors';

/** An entry that is ready to store, or why it cannot be. */
type Prepared = StoredEntry | SamesayError;
type Add = (entry: StoredEntry) => Promise<Partial<AddOutcome>>;

const digestOf = ({ payload, payloadRef }: StoredEntry): string | undefined =>
  payload ? keyOf(payload) : payloadRef?.digest;

const isSame = (x: StoredEntry, y: StoredEntry): boolean =>
  x.text === y.text && metadataKey(x.metadata) === metadataKey(y.metadata) && digestOf(x) === digestOf(y);

function acceptFor({ retention }: Replica, given: Entry): AcceptedEntry {
  const entry = acceptEntry(given);
  if ((given.ttlSeconds ?? 0) > (retention.ttlSeconds ?? Infinity)) {
    const cause = `The entry's lifetime is longer than the collection's, which is ${retention.ttlSeconds} seconds.`;
    throw new SamesayError('invalid-input', `${cause} Shorten it, or lengthen the collection's.`);
  }
  if ((entry.expiresAt ?? Infinity) > Date.now()) return entry;
  throw new SamesayError('invalid-input', "The entry's `expireTime` has passed. Give a later one, or none.");
}

/** A collection with a size of its own makes room by itself. */
function checkRoomForOne({ retention }: Replica, size: number): void {
  if (!retention.maxEntries) checkEntryCount(size + 1);
}

/** Checks each entry and gives it its vector. One whose id already has its text is not encoded again. */
async function prepare(replica: Replica, given: Entry[], embed: Embed): Promise<Prepared[]> {
  const prepared = await Promise.all(given.map((entry) => orItemError(() => acceptFor(replica, entry))));
  const valid = prepared.filter((entry): entry is AcceptedEntry => !(entry instanceof SamesayError));
  const held = new Map(valid.flatMap(({ id }) => replica.entries.get(id) ?? []).map((entry) => [entry.text, entry]));
  const vectors = await embed(valid.filter(({ text }) => !held.has(text)).map(({ text }) => normalise(text)));
  return prepared.map((entry) => {
    if (entry instanceof SamesayError) return entry;
    return { ...entry, vector: held.get(entry.text)?.vector ?? (vectors.get(normalise(entry.text)) as Float32Array) };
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
  const { bucket } = replica;
  replica.expire();
  const sent = new Map<string, Promise<StoredEntry>>();
  const latest = new Map<string, StoredEntry>();
  let { size } = replica.entries;
  let earlierIsOut: Promise<unknown> = Promise.resolve();
  const add: Add = async (entry) => {
    const before = latest.get(entry.id) ?? replica.entries.get(entry.id);
    if (before && isSame(before, entry) && !before.expiresAt && !entry.expiresAt)
      return { status: AddStatus.UNCHANGED };
    if (!before) checkRoomForOne(replica, size);
    size += Number(!before);
    const replaced = sent.get(entry.id) ?? before;
    const storing = inTurn(() => bucket.withStoredPayload(entry));
    latest.set(entry.id, entry);
    sent.set(entry.id, storing);
    // Payloads are stored side by side, but an entry waits for those of the entries before it.
    const ready = Promise.all([storing, earlierIsOut]);
    const written = ready.then(([stored]) => inTurn(() => bucket.put(stored)));
    earlierIsOut = ready;
    replica.note(await written);
    await inTurn(async () => bucket.payloads.remove((await replaced)?.payloadRef));
    return { status: before ? AddStatus.REPLACED : AddStatus.ADDED };
  };
  const outcomes = await Promise.all(entries.map((entry, index) => outcomeOf(given[index], entry, add)));
  await evict(replica);
  return outcomes;
}

async function evict(replica: Replica): Promise<void> {
  if (!replica.retention.maxEntries) return;
  await replica.catchUp();
  await replica.tidy();
}

/** The write holds only if the bucket is still as the search saw it. If not, the search runs again on what is new. */
async function addUnlessFound(
  replica: Replica,
  given: StoredEntry,
  search: Searcher,
  { delivery, call }: SearchScope,
): Promise<Partial<AddOutcome>> {
  const refuse = async (
    entry: StoredEntry,
    outcome: Partial<AddOutcome> | SamesayError,
  ): Promise<Partial<AddOutcome>> => {
    await replica.bucket.payloads.remove(entry.payloadRef);
    if (outcome instanceof SamesayError) throw outcome;
    return outcome;
  };
  for (let entry = given; ; await replica.catchUp()) {
    call?.signal?.throwIfAborted();
    const { revision } = replica;
    const holderOf = (): StoredEntry | undefined => (replica.expire(), replica.entries.get(entry.id));
    const holder = holderOf();
    if (holder && isSame(holder, entry)) return refuse(entry, { status: AddStatus.UNCHANGED });
    const [duplicate] = await delivery.matches(search, 1);
    if (duplicate) return refuse(entry, { status: AddStatus.DUPLICATE, duplicate });
    if (holder && holder === holderOf()) {
      const remedy = 'Give this one another id, or replace that one with a plain add.';
      const message = `The id belongs to an entry that is no duplicate of this one. ${remedy}`;
      return refuse(entry, new SamesayError('invalid-input', message));
    }
    checkRoomForOne(replica, replica.entries.size);
    entry = await replica.bucket.withStoredPayload(entry);
    const change = await replica.bucket.putAfter(revision, entry);
    if (!change) continue;
    replica.note(change);
    await replica.tidy();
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
      const [text, vector] = [normalise(entry.text), entry.vector];
      const search = await decidedSearch(scope, entry.text, vector, (own) => Search.open(own, text, vector));
      searches.set(entry, search);
      return orItemError(() => search.matchesIn(replica.entries));
    };
    await Promise.all(group.map(lookAhead));
    const add: Add = (entry) =>
      replica.writeInTurn(() => addUnlessFound(replica, entry, searches.get(entry) as Searcher, scope));
    for (const entry of group) outcomes.push(await outcomeOf(given[outcomes.length], entry, add));
  }
  return outcomes;
}

/** Those of the ids, or with none all entries, that pass the test. Gives the ids of the deleted. */
export async function deleteAll(replica: Replica, ids: string[], passes?: EntryTest): Promise<string[]> {
  const named = [...new Set(ids)].flatMap((id) => replica.entries.get(id) ?? []);
  const doomed = passes ? (ids.length > 0 ? named : replica.entries.all()).filter(passes) : named;
  // An entry that is written again meanwhile may no longer pass.
  const isStill = (entry: StoredEntry): boolean => !passes || replica.entries.get(entry.id) === entry;
  const remove = (entry: StoredEntry): unknown =>
    isStill(entry) && replica.remove(keyOf(entry.id), { ifUnchanged: passes !== undefined });
  await pLimit(WRITES_AT_ONCE).map(doomed, remove);
  return doomed.map(({ id }) => id);
}
