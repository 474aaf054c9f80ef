// From stored entries to those that a caller gets.
import type { Entry, EntryMatch } from '@samesay/proto';
import { batchesOf, limitError, setting } from '@samesay/system';
import type { StoredEntry } from './entry-bucket';
import type { EntryIndex } from './entry-index';
import { ItemError } from './input-checks';
import type { Replica } from './replica';

export interface StoredMatch extends EntryMatch {
  entry: StoredEntry;
}

export interface Searcher {
  matchesIn(entries: EntryIndex): Promise<StoredMatch[]>;
}

export const CHUNK_ENTRIES = 250;

/** Without its payload. */
export function toEntry({ id, text, metadata, expiresAt }: StoredEntry): Entry {
  return { id, text, metadata, ...(expiresAt !== undefined && { expireTime: new Date(expiresAt) }) };
}

/** Gives entries with their payloads, for one response or one stream. */
export class Delivery {
  private bytes: number = 0;

  constructor(
    private readonly replica: Replica,
    private readonly omitPayloads: boolean = false,
  ) {}

  /** The entry that has this id now. */
  async current(id: string): Promise<Entry | undefined> {
    for (; ; this.replica.expire()) {
      const stored = this.replica.entries.get(id);
      const entry = stored && (await this.load(stored));
      if (entry || !stored) return entry;
    }
  }

  /** In messages of a size that any client takes. An entry that has gone since comes as `instead` has it, or not at all. */
  async *inChunks<Item>(
    entries: StoredEntry[],
    itemOf: (entry: Entry, stored: StoredEntry) => Item,
    instead: (stored: StoredEntry) => Entry | undefined = () => undefined,
  ): AsyncIterable<Item[]> {
    const sizeOf = (entry: StoredEntry): number => JSON.stringify(toEntry(entry)).length + this.bytesOf(entry);
    const items = async (stored: StoredEntry): Promise<Item[]> => {
      const entry = await this.load(stored);
      if (entry) return [itemOf(entry, stored)];
      this.replica.expire();
      const later = this.replica.entries.get(stored.id);
      if (later) return items(later);
      const other = instead(stored);
      return other ? [itemOf(other, stored)] : [];
    };
    for await (const chunk of batchesOf(entries, CHUNK_ENTRIES, sizeOf))
      yield (await Promise.all(chunk.map(items))).flat();
  }

  /** The search's best matches. It runs again if one of them has gone while it was verified. */
  async matches(search: Searcher, most: number = Infinity): Promise<EntryMatch[]> {
    for (;;) {
      this.replica.expire();
      const found = (await search.matchesIn(this.replica.entries)).slice(0, most);
      this.reserve(found.reduce((sum, { entry }) => sum + this.bytesOf(entry), 0));
      const entries = await Promise.all(found.map(({ entry }) => this.load(entry)));
      if (entries.every(Boolean)) return found.map((match, at) => ({ ...match, entry: entries[at] }));
    }
  }

  private bytesOf({ payloadRef }: StoredEntry): number {
    return this.omitPayloads ? 0 : (payloadRef?.bytes ?? 0);
  }

  private reserve(bytes: number): void {
    const limit = setting('SAMESAY_MAX_MESSAGE_BYTES') / 2;
    if (this.bytes + bytes <= limit) return void (this.bytes += bytes);
    const remedy = 'Send fewer texts, ask for fewer matches or set `omitPayloads`';
    const what = 'Bytes of payloads in one response';
    throw new ItemError(
      'too-large',
      limitError(what, this.bytes + bytes, limit, 'SAMESAY_MAX_MESSAGE_BYTES', remedy).message,
    );
  }

  /** Undefined if the entry has expired, or has gone with its payload. The replica then knows of that. */
  private async load(stored: StoredEntry): Promise<Entry | undefined> {
    const ref = this.omitPayloads ? undefined : stored.payloadRef;
    const payload = ref && (await this.replica.bucket.payloads.get(ref));
    if ((stored.expiresAt ?? Infinity) <= Date.now()) return undefined;
    if (!ref || payload) return { ...toEntry(stored), ...(payload && { payload }) };
    await this.replica.catchUp();
    if (this.replica.entries.get(stored.id) !== stored) return undefined;
    const remedy = 'Try again. If it stays so, delete the entry and add it again.';
    throw new ItemError('unavailable', `The payload of the entry ${JSON.stringify(stored.id)} is missing. ${remedy}`);
  }
}
