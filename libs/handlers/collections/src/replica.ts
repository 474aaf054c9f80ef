import pLimit, { type LimitFunction } from 'p-limit';
import type { Collection, SentenceEncoder } from '@samesay/proto';
import type { Change, EntryBucket } from './entry-bucket';
import { EntryIndex } from './entry-index';

export interface CollectionRecord {
  id: string;
  name: string;
  encoder: SentenceEncoder;
  /** Epoch milliseconds. */
  createdAt: number;
}

export function toCollection({ name, encoder, createdAt }: CollectionRecord): Collection {
  return { name, encoder, createTime: new Date(createdAt) };
}

/** A collection in this process's memory. It follows its bucket only when asked, so there is no watch to fall behind. */
export class Replica {
  readonly entries: EntryIndex = new EntryIndex();
  /** Every change up to this one is in `entries`, or has been replaced by a later one. */
  revision: number = 0;
  /** Conditional writes take turns, since within one process they would only undo each other's work. */
  readonly writeInTurn: LimitFunction = pLimit(1);
  private readonly readInTurn: LimitFunction = pLimit(1);

  constructor(
    readonly record: CollectionRecord,
    readonly bucket: EntryBucket,
  ) {}

  /** Takes in every write acknowledged so far. If there is nothing new, that costs one request. */
  async catchUp(): Promise<void> {
    const last = await this.bucket.lastRevision();
    if (last > this.revision) await this.readInTurn(() => this.readUpTo(last));
  }

  /** Takes in a write of this process without reading it back, if no other came before it. */
  note(change: Change): void {
    if (change.revision !== this.revision + 1) return;
    this.entries.apply(change);
    this.revision = change.revision;
  }

  private async readUpTo(last: number): Promise<void> {
    const changes: Change[] = [];
    for (let read = this.revision; read < last;) {
      const withoutGaps = changes.length + last - read;
      await this.bucket.read(read + 1, last, (change) => changes.push(change));
      read = last;
      // A gap is a change that was replaced, perhaps by one after `last`. Without that one its key would be missed.
      if (changes.length < withoutGaps) last = await this.bucket.lastRevision();
    }
    // In one step, so that no search sees a state that the bucket never had.
    for (const change of changes) if (change.revision > this.revision) this.entries.apply(change);
    this.revision = Math.max(this.revision, last);
  }
}
