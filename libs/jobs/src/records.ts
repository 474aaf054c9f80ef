import { JetStreamApiCodes, JetStreamApiError } from '@nats-io/jetstream';
import { Kvm, type KV, type KvEntry } from '@nats-io/kv';
import type { Nats } from './nats';
import { decodeStored, encodeStored, TENANT } from './stored';

const CONFLICT_CODES: number[] = [
  JetStreamApiCodes.StreamWrongLastSequence,
  JetStreamApiCodes.StreamWrongLastSequenceUnknown,
];

/** Whether a conditional write failed because another came first. */
export const isConflict = (error: unknown): boolean =>
  error instanceof JetStreamApiError && CONFLICT_CODES.includes(error.code);

/** A key-value bucket of versioned JSON records. */
export class Records<Value extends object> {
  private constructor(
    private readonly nats: Nats,
    private readonly bucket: KV,
    private readonly name: string,
  ) {}

  /** With `ttlMs`, a record is dropped that long after it was written. It counts only when the bucket is made. */
  static async open<Value extends object>(
    nats: Nats,
    name: string,
    { ttlMs }: { ttlMs?: number } = {},
  ): Promise<Records<Value>> {
    // Without direct reads, the leader answers each one, so no replica can hide an acknowledged write.
    const bucket = await nats.ask(() =>
      new Kvm(nats.stream).create(name, { history: 1, allow_direct: false, ttl: ttlMs }),
    );
    return new Records(nats, bucket, name);
  }

  async get(key: string): Promise<Value | undefined> {
    return this.valueOf(await this.nats.ask(() => this.bucket.get(`${TENANT}.${key}`)));
  }

  all(): Promise<Value[]> {
    return this.nats.ask(async () => {
      const values = new Map<string, Value | undefined>();
      for await (const entry of await this.bucket.history({ key: `${TENANT}.*` }))
        values.set(entry.key, this.valueOf(entry));
      return [...values.values()].filter((value) => value !== undefined);
    });
  }

  /**
   * Compare-and-set: `edit` runs again if another writer came between. It returns its argument to change nothing,
   * and undefined to delete. The result is what the key then holds.
   */
  change<Next extends Value | undefined>(key: string, edit: (current: Value | undefined) => Next): Promise<Next> {
    const fullKey = `${TENANT}.${key}`;
    return this.nats.ask(async () => {
      for (;;) {
        const entry = await this.bucket.get(fullKey);
        const current = this.valueOf(entry);
        const next = edit(current);
        if (next === current) return next;
        const expected = { previousSeq: entry?.revision ?? 0 };
        try {
          await (next ? this.bucket.put(fullKey, encodeStored(next), expected) : this.bucket.delete(fullKey, expected));
          return next;
        } catch (error) {
          if (!isConflict(error)) throw error;
        }
      }
    });
  }

  private valueOf(entry: KvEntry | null): Value | undefined {
    if (entry?.operation !== 'PUT') return undefined;
    return decodeStored(entry.string(), `The record ${entry.key} in the NATS bucket ${this.name}`);
  }
}
