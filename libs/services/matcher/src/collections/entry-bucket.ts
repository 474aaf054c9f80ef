import { JetStreamApiCodes, JetStreamApiError, type JetStreamPublishOptions, type StoredMsg } from '@nats-io/jetstream';
import { headers } from '@nats-io/transport-node';
import { bytesOf, floatsOf } from '@samesay/math';
import { createBucket, currentTenant, decodeStored, encodeStored, isConflict, keyOf, type Nats } from '@samesay/nats';
import type { Entry } from '@samesay/proto';
import { limitError, SamesayError } from '@samesay/system';
import { PayloadStream, type PayloadRef } from './payload-stream';
import { retentionOf, streamLimitsOf, type Retention } from './retention';

/** An entry that has passed its checks. */
export interface AcceptedEntry extends Pick<Entry, 'id' | 'text' | 'metadata' | 'payload'> {
  /** Epoch milliseconds. In a replica, the collection's lifetime has been applied to it. */
  expiresAt?: number;
}

/** Once it is stored, it has `payloadRef` in place of `payload`. */
export interface StoredEntry extends AcceptedEntry {
  payloadRef?: PayloadRef;
  /** Epoch milliseconds. */
  writtenAt?: number;
  vector: Float32Array;
}

/** What a key holds from this revision on. No entry means that it was deleted. */
export interface Change {
  revision: number;
  key: string;
  entry?: StoredEntry;
}

export interface BucketState {
  /** The last one. */
  revision: number;
  /** All before it have been replaced, evicted or aged out. */
  firstRevision: number;
  /** With an entry or the marker of a deleted one. */
  keys: number;
  retention: Retention;
}

type EncodedEntry = Omit<StoredEntry, 'vector'> & { vector: string };
type Message = Pick<StoredMsg, 'seq' | 'subject' | 'string' | 'time'>;

/** Of an entry or an export that has a payload or expires. Earlier versions would lose the one and ignore the other. */
export const CACHE_FORMAT_VERSION = 2;

const OPERATION_HEADER = 'KV-Operation';
const HEADER_ROOM_BYTES = 256;
/** Up to this many revisions are quicker to ask for one by one than through a consumer. */
const FEW_REVISIONS = 64;
/** Even of the largest messages, so many stay under the 64 MB that NATS buffers for a client. */
const FETCH: Record<'max_messages' | 'expires', number> = { max_messages: 60, expires: 1000 };

const toBase64 = (vector: Float32Array): string => Buffer.from(bytesOf(vector)).toString('base64');
const fromBase64 = (text: string): Float32Array => floatsOf(Buffer.from(text, 'base64'));

export function ignoreNotFound(error: unknown): undefined {
  if (!(error instanceof SamesayError && error.kind === 'not-found')) throw error;
}

/**
 * One collection's entries, as a key-value bucket. It is read and written through its stream, since the key-value API
 * can make a write depend on one key's revision but not on the whole bucket's.
 */
export class EntryBucket {
  readonly payloads: PayloadStream;
  private readonly tenant: string = currentTenant();
  private readonly bucket: string;
  private readonly stream: string;
  private readonly keyPrefix: string;

  /** `id` is new for each collection, so a name that is dropped and used again never meets its old entries. */
  constructor(
    private readonly nats: Nats,
    id: string,
    private readonly name: string,
  ) {
    this.bucket = `samesay-collection-${this.tenant}-${id}`;
    this.payloads = new PayloadStream(nats, id);
    this.stream = `KV_${this.bucket}`;
    this.keyPrefix = `$KV.${this.bucket}.${this.tenant}.`;
  }

  async create(): Promise<void> {
    await createBucket(this.nats, this.bucket);
    // NATS 2.9 takes an expected revision of 0 for no condition, so no bucket is left at that one.
    await this.delete(keyOf(''));
  }

  async destroy(): Promise<void> {
    await this.ask(() => this.nats.admin.streams.delete(this.stream)).catch(ignoreNotFound);
    await this.payloads.destroy();
  }

  /** Leaves a limit that is not given as it is. */
  async setRetention(retention: Retention): Promise<void> {
    const { ttlSeconds, maxEntries } = retention;
    const held = (await this.state()).retention;
    const isNewLifetime = ttlSeconds !== undefined && ttlSeconds !== (held.ttlSeconds ?? 0);
    if (!isNewLifetime && (maxEntries === undefined || maxEntries === (held.maxEntries ?? 0))) return;
    // In this order, so that at no step could a payload age out before its entry.
    if (isNewLifetime && held.ttlSeconds) await this.payloads.setLifetime(0);
    await this.ask(() => this.nats.admin.streams.update(this.stream, streamLimitsOf(retention)));
    if (isNewLifetime && ttlSeconds) await this.payloads.setLifetime(ttlSeconds);
  }

  /** Fails as not found once the collection has been dropped. */
  async state(): Promise<BucketState> {
    const { state, config } = await this.ask(() => this.nats.admin.streams.info(this.stream));
    const firstRevision = state.messages > 0 ? state.first_seq : state.last_seq + 1;
    return { revision: state.last_seq, firstRevision, keys: state.messages, retention: retentionOf(config) };
  }

  /** Stores the entry's payload, if it has one. That must come before the entry itself. */
  async withStoredPayload({ payload, ...entry }: StoredEntry): Promise<StoredEntry> {
    return payload ? { ...entry, payloadRef: await this.payloads.put(payload) } : entry;
  }

  async put(entry: StoredEntry): Promise<Change> {
    return (await this.putAfter(undefined, entry)) as Change;
  }

  /** Writes nothing, and gives undefined, if anything in the bucket has changed since `revision`. */
  async putAfter(revision: number | undefined, given: StoredEntry): Promise<Change | undefined> {
    const entry = { ...given, writtenAt: Date.now() };
    const { vector, payloadRef, expiresAt } = entry;
    const fields = { ...entry, vector: toBase64(vector) };
    const value = Buffer.from(encodeStored(fields, payloadRef || expiresAt ? CACHE_FORMAT_VERSION : undefined));
    const room = (this.nats.connection.info?.max_payload ?? Infinity) - HEADER_ROOM_BYTES;
    if (value.length > room)
      throw limitError('Bytes in a stored entry', value.length, room, "NATS's max_payload", 'Shorten it');
    const key = keyOf(entry.id);
    const written = await this.publish(key, value, { expect: { lastSequence: revision } });
    return written === undefined ? undefined : { revision: written, key, entry };
  }

  /** Writes nothing, and gives undefined, if the key is no longer at `keyRevision`. */
  async delete(key: string, keyRevision?: number): Promise<Change | undefined> {
    const marker = headers();
    marker.set(OPERATION_HEADER, 'DEL');
    const options = { headers: marker, expect: { lastSubjectSequence: keyRevision } };
    const revision = await this.publish(key, Buffer.alloc(0), options);
    return revision === undefined ? undefined : { revision, key };
  }

  /** Deletes with no marker, and so needs no room. Replicas see it only in the number of keys. */
  async purge(key: string, keyRevision?: number): Promise<void> {
    const upTo = keyRevision === undefined ? {} : { seq: keyRevision + 1 };
    await this.ask(() => this.nats.admin.streams.purge(this.stream, { filter: this.keyPrefix + key, ...upTo }));
  }

  async purgeUpTo(revision: number): Promise<void> {
    await this.ask(() => this.nats.admin.streams.purge(this.stream, { seq: revision + 1 }));
  }

  /** The changes from `first` to `last`, in order. One that a later change to its key has replaced is left out. */
  read(first: number, last: number): Promise<Change[]> {
    return this.ask(async () => {
      const messages = last - first < FEW_REVISIONS ? this.getEach(first, last) : this.consume(first, last);
      const changes: Change[] = [];
      for await (const message of messages) changes.push(this.changeOf(message));
      return changes;
    });
  }

  private async *getEach(first: number, last: number): AsyncIterable<Message> {
    const asked = Array.from({ length: last - first + 1 }, (_, offset) =>
      this.nats.admin.streams.getMessage(this.stream, { seq: first + offset }),
    );
    yield* (await Promise.all(asked)).filter((message) => message !== null);
  }

  private async *consume(first: number, last: number): AsyncIterable<Message> {
    // After a fetch that brings nothing, a new consumer tells whether there is nothing or messages were lost.
    for (let seen = first - 1; ;) {
      const consumer = await this.nats.stream.consumers.get(this.stream, { opt_start_seq: seen + 1 });
      try {
        if ((await consumer.info(true)).num_pending === 0) return;
        for (let before = -1; seen > before;) {
          before = seen;
          for await (const message of await consumer.fetch(FETCH)) {
            if (message.seq <= last) yield message;
            if ((seen = message.seq) >= last) return;
          }
        }
      } finally {
        // NATS removes an idle consumer by itself in the end.
        consumer.delete().catch(() => undefined);
      }
    }
  }

  private changeOf(message: Message): Change {
    const [revision, key, value] = [message.seq, message.subject.slice(this.keyPrefix.length), message.string()];
    if (value === '') return { revision, key };
    const what = `The record ${this.tenant}.${key} in the NATS bucket ${this.bucket}`;
    const { vector, ...fields } = decodeStored<EncodedEntry>(value, what, CACHE_FORMAT_VERSION);
    const entry = { ...fields, writtenAt: fields.writtenAt ?? message.time.getTime(), vector: fromBase64(vector) };
    return { revision, key, entry };
  }

  /** Gives the revision, or undefined if the condition of the write did not hold. */
  private publish(
    key: string,
    value: Uint8Array,
    options: Partial<JetStreamPublishOptions>,
  ): Promise<number | undefined> {
    return this.ask(async () => {
      try {
        return (await this.nats.stream.publish(this.keyPrefix + key, value, options)).seq;
      } catch (error) {
        if (isConflict(error)) return undefined;
        // A write to a bucket that has gone just finds nobody listening, as in an outage.
        await this.nats.admin.streams.info(this.stream);
        throw error;
      }
    });
  }

  private ask<Result>(requests: () => Promise<Result>): Promise<Result> {
    return this.nats.ask(() =>
      requests().catch((error: unknown) => {
        if (!(error instanceof JetStreamApiError && error.code === JetStreamApiCodes.StreamNotFound)) throw error;
        const remedy = 'If `samesay collections list` still shows it, drop it again.';
        throw new SamesayError('not-found', `The collection "${this.name}" has been dropped. ${remedy}`);
      }),
    );
  }
}
