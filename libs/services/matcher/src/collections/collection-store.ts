import { randomBytes } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { keyOf, memoryKey, type Nats, type Records } from '@samesay/nats';
import type { Collection, SentenceEncoder } from '@samesay/proto';
import { checkLimit, SamesayError, setting } from '@samesay/system';
import { EntryBucket, ignoreNotFound } from './entry-bucket';
import { Replica } from './replica';
import type { Retention } from './retention';

export interface CollectionRecord {
  id: string;
  name: string;
  encoder: SentenceEncoder;
  /** Epoch milliseconds. */
  createdAt: number;
}

export function toCollection({ name, encoder, createdAt }: CollectionRecord, retention?: Retention): Collection {
  return { name, encoder, createTime: new Date(createdAt), ...retention };
}

export function nameTaken(name: string): never {
  throw new SamesayError('invalid-input', `There is already a collection "${name}". Drop it, or choose another name.`);
}

function noSuchCollection(name: string): never {
  const remedy = '`samesay collections list` shows the collections, and `samesay collections create` makes one.';
  throw new SamesayError('not-found', `There is no collection ${JSON.stringify(name.slice(0, 100))}. ${remedy}`);
}

/** Where collections live in NATS: a record for each of a tenant's names, which points at a bucket of entries. */
export class CollectionStore {
  private readonly replicas: LRUCache<string, Replica> = new LRUCache({
    max: setting('SAMESAY_MAX_OPEN_COLLECTIONS'),
    dispose: (replica) => replica.entries.stopIndexing(),
  });

  constructor(
    private readonly nats: Nats,
    private readonly records: Records<CollectionRecord>,
  ) {}

  find(name: string): Promise<CollectionRecord | undefined> {
    return this.records.get(keyOf(name));
  }

  async list(): Promise<CollectionRecord[]> {
    return (await this.records.all()).sort((x, y) => (x.name < y.name ? -1 : 1));
  }

  async checkRoomForOne(): Promise<void> {
    checkLimit('SAMESAY_MAX_COLLECTIONS', (await this.list()).length + 1, 'Drop one');
  }

  /** The name is taken only once `fill` has ended. If another has taken it by then, gives theirs and keeps nothing. */
  async create(
    name: string,
    encoder: SentenceEncoder,
    fill?: (bucket: EntryBucket) => Promise<void>,
  ): Promise<{ record: CollectionRecord; isNew: boolean }> {
    const own: CollectionRecord = { id: randomBytes(8).toString('hex'), name, encoder, createdAt: Date.now() };
    const bucket = this.bucketOf(own);
    try {
      await bucket.create();
      await fill?.(bucket);
    } catch (error) {
      await bucket.destroy().catch(() => undefined);
      throw error;
    }
    // If this fails the record may have been written all the same, so the bucket stays.
    const record = await this.records.change(keyOf(name), (current) => current ?? own);
    if (record !== own) await bucket.destroy();
    return { record, isNew: record === own };
  }

  async drop(name: string): Promise<void> {
    const record = (await this.find(name)) ?? noSuchCollection(name);
    // The bucket first: its absence is what tells other replicas, and a drop that is cut short can be repeated.
    await this.bucketOf(record).destroy();
    await this.records.change(keyOf(name), (current) => (current?.id === record.id ? undefined : current));
    this.replicas.delete(memoryKey(name));
  }

  /** With its limits, which a collection that is being dropped no longer has. */
  async describe(record: CollectionRecord): Promise<Collection> {
    return toCollection(record, (await this.bucketOf(record).state().catch(ignoreNotFound))?.retention);
  }

  /** The collection with every write acknowledged so far, and within its limits. */
  async current(name: string): Promise<Replica> {
    const replica = await this.caughtUp(name);
    await replica.tidy();
    return replica;
  }

  close(): void {
    this.replicas.clear();
  }

  bucketOf({ id, name }: CollectionRecord): EntryBucket {
    return new EntryBucket(this.nats, id, name);
  }

  private async caughtUp(name: string): Promise<Replica> {
    const known = this.replicas.get(memoryKey(name));
    const exists = await known?.catchUp().then(() => true, ignoreNotFound);
    if (known && exists && !known.isStale) return known;
    if (this.replicas.peek(memoryKey(name)) === known) this.replicas.delete(memoryKey(name));
    const record = (await this.find(name)) ?? noSuchCollection(name);
    const opened = this.replicas.get(memoryKey(name));
    const replica =
      opened?.record.id === record.id && !opened.isStale ? opened : new Replica(record, this.bucketOf(record));
    this.replicas.set(memoryKey(name), replica);
    await replica.catchUp();
    return replica;
  }
}
