import pLimit, { type LimitFunction } from 'p-limit';
import TinyQueue from 'tinyqueue';
import { isFull } from '@samesay/nats';
import type { CollectionRecord } from './collection-store';
import type { BucketState, Change, EntryBucket } from './entry-bucket';
import { EntryIndex } from './entry-index';
import type { Retention } from './retention';

export const WRITES_AT_ONCE: number = 128;
const SWEEP_EVERY_MS = 3_600_000;

interface Expiry {
  at: number;
  key: string;
  revision: number;
}

const soonestFirst = (expiries: Expiry[] = []): TinyQueue<Expiry> => new TinyQueue(expiries, (x, y) => x.at - y.at);

/** A collection in this process's memory. It follows its bucket only when asked, so there is no watch to fall behind. */
export class Replica {
  /** Those that have not expired. */
  readonly entries: EntryIndex = new EntryIndex();
  /** Every change up to this one is in `entries`, or has been replaced by a later one. */
  revision: number = 0;
  retention: Retention = {};
  /** Whether it must be replaced by a new one: a key that it holds has been purged, or the lifetime has changed. */
  isStale: boolean = false;
  /** Conditional writes take turns, since within one process they would only undo each other's work. */
  readonly writeInTurn: LimitFunction = pLimit(1);
  private readonly readInTurn: LimitFunction = pLimit(1);
  private readonly tidyInTurn: LimitFunction = pLimit(1);
  /** The bucket's messages by key, oldest first: entries, expired or not, and the markers of deleted ones. */
  private readonly held: Map<string, Change> = new Map();
  /** The keys of expired entries that the bucket still has. */
  private readonly expired: Set<string> = new Set();
  /** Also those of entries that have gone otherwise. */
  private expiries: TinyQueue<Expiry> = soonestFirst();
  private firstRevision: number = 0;
  private sweptAt: number = 0;

  constructor(
    readonly record: CollectionRecord,
    readonly bucket: EntryBucket,
  ) {}

  /** Takes in every write acknowledged so far. If there is nothing new, that costs one request. */
  async catchUp(): Promise<void> {
    const state = await this.bucket.state();
    if (this.revision > 0 && state.retention.ttlSeconds !== this.retention.ttlSeconds) this.isStale = true;
    this.retention = state.retention;
    if (state.revision > this.revision) await this.readInTurn(() => this.readUpTo(state));
    else this.follow(state);
  }

  /** Takes in a write of this process without reading it back, if no other came before it. */
  note(change: Change): void {
    if (change.revision !== this.revision + 1) return;
    this.apply(change);
    this.revision = change.revision;
  }

  /** Takes out of `entries` those whose time has come. */
  expire(): void {
    for (const now = Date.now(); (this.expiries.peek()?.at ?? Infinity) <= now;) {
      const expiry = this.expiries.pop() as Expiry;
      if (!this.isCurrent(expiry)) continue;
      this.entries.apply({ revision: expiry.revision, key: expiry.key });
      this.expired.add(expiry.key);
    }
  }

  /** Evicts the oldest entries that are over the collection's size, and removes some of the expired from storage. */
  async tidy(): Promise<void> {
    if (this.isStale) return;
    this.sweepNowAndThen();
    if (this.expired.size > 0 || this.excess() > 0) await this.tidyInTurn(() => this.removeSpent());
  }

  /** With `ifUnchanged`, an entry that has been written again since this replica read it stays. */
  async remove(key: string, { ifUnchanged }: { ifUnchanged: boolean }): Promise<void> {
    const { revision, entry } = this.held.get(key) ?? {};
    if (!entry) return;
    const condition = ifUnchanged ? revision : undefined;
    try {
      const change = await this.bucket.delete(key, condition);
      if (change) this.note(change);
    } catch (error) {
      if (!isFull(error)) throw error;
      await this.bucket.purge(key, condition);
    }
    await this.bucket.payloads.remove(entry.payloadRef);
  }

  private excess(): number {
    return this.entries.size - (this.retention.maxEntries ?? Infinity);
  }

  private async removeSpent(): Promise<void> {
    // The oldest go in one purge. That leaves no marker, and other replicas see it in the bucket's first revision.
    let [excess, last] = [this.excess(), 0];
    const payloads = [];
    for (const { key, revision, entry } of this.held.values()) {
      const isLive = entry && !this.expired.has(key);
      if (excess <= 0 && (isLive || payloads.length >= WRITES_AT_ONCE)) break;
      if (isLive) excess--;
      if (entry?.payloadRef) payloads.push(entry.payloadRef);
      last = revision;
    }
    if (last > 0) await this.bucket.purgeUpTo(last);
    this.dropBefore(last + 1);
    await pLimit(WRITES_AT_ONCE).map(payloads, (ref) => this.bucket.payloads.remove(ref));

    const removals = [];
    for (const key of this.expired) {
      this.expired.delete(key);
      if (removals.push(this.remove(key, { ifUnchanged: true })) === WRITES_AT_ONCE) break;
    }
    await Promise.all(removals);
  }

  private sweepNowAndThen(): void {
    if (Date.now() - this.sweptAt < SWEEP_EVERY_MS) return;
    this.sweptAt = Date.now();
    const wanted = new Set([...this.held.values()].flatMap(({ entry }) => entry?.payloadRef?.name ?? []));
    // No call waits for it, and what it fails to remove the next one does.
    this.bucket.payloads.sweep(wanted).catch(() => undefined);
  }

  private async readUpTo(state: BucketState): Promise<void> {
    let changes: Change[] = [];
    for (let read = Math.max(this.revision, state.firstRevision - 1); read < state.revision;) {
      const withoutGaps = changes.length + state.revision - read;
      changes = changes.concat(await this.bucket.read(read + 1, state.revision));
      read = state.revision;
      // A gap is a change that was replaced, perhaps by a later one than was asked for. Without that its key would be missed.
      if (changes.length < withoutGaps) state = await this.bucket.state();
    }
    // In one step, so that no search sees a state that the bucket never had.
    for (const change of changes) if (change.revision > this.revision) this.apply(change);
    this.revision = Math.max(this.revision, state.revision);
    this.follow(state);
  }

  private apply({ key, revision, entry: stored }: Change): void {
    const lifetimeMs = 1000 * (this.retention.ttlSeconds ?? Infinity);
    const at = Math.min(stored?.expiresAt ?? Infinity, (stored?.writtenAt ?? Infinity) + lifetimeMs);
    const change = { key, revision, entry: stored && at < Infinity ? { ...stored, expiresAt: at } : stored };
    this.held.delete(key);
    this.held.set(key, change);
    this.expired.delete(key);
    this.entries.apply(change);
    if (at < Infinity) this.expiries.push({ at, key, revision });
    if (this.expiries.length > 2 * this.held.size)
      this.expiries = soonestFirst(this.expiries.data.filter((expiry) => this.isCurrent(expiry)));
  }

  private isCurrent({ key, revision }: Expiry): boolean {
    return this.held.get(key)?.revision === revision;
  }

  /** Takes in what has left the bucket with no message to say so. */
  private follow({ revision, firstRevision, keys }: BucketState): void {
    this.dropBefore(firstRevision);
    this.expire();
    // This process's own writes may have overtaken the state, each with a key that it does not count.
    if (keys < this.held.size - (this.revision - revision)) this.isStale = true;
  }

  private dropBefore(firstRevision: number): void {
    if (firstRevision <= this.firstRevision) return;
    this.firstRevision = firstRevision;
    for (const { key, revision } of this.held.values()) {
      if (revision >= firstRevision) break;
      this.held.delete(key);
      this.expired.delete(key);
      this.entries.apply({ revision, key });
    }
  }
}
