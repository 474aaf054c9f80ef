import type { KV } from '@nats-io/kv';
import { LRUCache } from 'lru-cache';
import pLimit, { type LimitFunction } from 'p-limit';
import type { Label } from '@samesay/proto';
import { checkLimit } from '@samesay/system';
import { isCanonical, swap } from '@samesay/text';
import type { Nats } from './nats';
import { createBucket, isConflict } from './records';
import { currentTenant, decodeStored, encodeStored, keyOf } from './stored';

const BUCKET = 'samesay-labels';
const STREAM = `KV_${BUCKET}`;
const TENANTS_HELD = 64;
const WRITES_AT_ONCE = 64;
/** More changes than this are quicker to read all together than one by one. */
const FEW_CHANGES = 256;

/** One for a pair in either order, unless it names a row. */
export function labelId({ a, b, aId }: Pick<Label, 'a' | 'b' | 'aId'>): string {
  const pair = aId || isCanonical({ a, b }) ? { a, b } : swap({ a, b });
  return keyOf(JSON.stringify([pair.a, pair.b, aId]));
}

/** What a key has held since this revision. No label means that it was deleted. */
export interface LabelChange {
  id: string;
  revision: number;
  label?: Label;
}

/** A tenant's labels in this process's memory. */
export class LabelSet {
  /** By id, oldest first. */
  readonly changes: Map<string, LabelChange> = new Map();
  /** Of the tenant's latest change. */
  revision: number = 0;
  private held?: { labels: Label[]; byText: Map<string, Label[]> };

  /** Oldest first. */
  get labels(): Label[] {
    return this.current().labels;
  }

  /** Those that have this text on either side. */
  about(text: string): Label[] {
    return this.current().byText.get(text) ?? [];
  }

  apply(id: string, revision: number, stored: string): void {
    if (revision <= this.revision) return;
    const what = `The record ${id} in the NATS bucket ${BUCKET}`;
    const label = stored ? { ...decodeStored<Label>(stored, what), id, revision } : undefined;
    this.changes.delete(id);
    this.changes.set(id, { id, revision, label });
    [this.revision, this.held] = [revision, undefined];
  }

  private current(): NonNullable<LabelSet['held']> {
    if (this.held) return this.held;
    const labels = [...this.changes.values()].flatMap(({ label }) => label ?? []);
    const byText = new Map<string, Label[]>();
    for (const label of labels) for (const text of [label.a, label.b]) byText.set(text, []);
    for (const label of labels) for (const text of new Set([label.a, label.b])) byText.get(text)?.push(label);
    return (this.held = { labels, byText });
  }
}

interface Follower {
  set: LabelSet;
  /** The stream's last revision when it was read, whoever's that was. */
  seen: number;
  inTurn: LimitFunction;
}

/** What to store under an id, given the label that it has: that label to change nothing, or undefined to delete it. */
export type LabelEdit = [id: string, edit: (stored?: Label) => Label | undefined];

/** People's decisions, a record for each pair. Each call sees those of the caller's tenant. */
export class LabelStore {
  private readonly followers: LRUCache<string, Follower> = new LRUCache({ max: TENANTS_HELD });

  private constructor(
    private readonly nats: Nats,
    private readonly bucket: KV,
  ) {}

  static async open(nats: Nats): Promise<LabelStore> {
    return new LabelStore(nats, await createBucket(nats, BUCKET));
  }

  /** With every write acknowledged so far. If there is nothing new, that costs one request. */
  async current(): Promise<LabelSet> {
    const tenant = currentTenant();
    const follower = this.followers.get(tenant) ?? { set: new LabelSet(), seen: 0, inTurn: pLimit(1) };
    this.followers.set(tenant, follower);
    if ((await this.lastRevision()) !== follower.seen) await follower.inTurn(() => this.catchUp(follower, tenant));
    return follower.set;
  }

  /** Compare-and-set on each id: an edit runs again if another writer came between. Gives what each id then holds. */
  async change(edits: LabelEdit[]): Promise<(Label | undefined)[]> {
    const set = await this.current();
    const added = new Set(edits.filter(([id, edit]) => !set.changes.get(id)?.label && edit()).map(([id]) => id));
    if (added.size > 0) checkLimit('SAMESAY_MAX_LABELS', set.labels.length + added.size, 'Export and remove some');
    // Writes go out in order on one connection, so the labels keep the order in which they were given.
    return pLimit(WRITES_AT_ONCE).map(edits, (edit) => this.nats.ask(() => this.changeOne(edit, set)));
  }

  private async changeOne([id, edit]: LabelEdit, known: LabelSet): Promise<Label | undefined> {
    const key = `${currentTenant()}.${id}`;
    for (let set = known; ; set = await this.current()) {
      const { label: stored, revision: previousSeq = 0 } = set.changes.get(id) ?? {};
      const next = edit(stored);
      if (next === stored) return stored;
      try {
        if (!next) return await this.bucket.delete(key, { previousSeq }).then(() => undefined);
        const record = encodeStored({ ...next, id: undefined, revision: undefined });
        return { ...next, id, revision: await this.bucket.put(key, record, { previousSeq }) };
      } catch (error) {
        if (!isConflict(error)) throw error;
        // Read from the start next time if the key has gone with no marker, as after a purge.
        if (!(await this.bucket.get(key))) this.followers.delete(currentTenant());
      }
    }
  }

  private async lastRevision(): Promise<number> {
    return (await this.nats.ask(() => this.nats.admin.streams.info(STREAM))).state.last_seq;
  }

  private async catchUp(follower: Follower, tenant: string): Promise<void> {
    const last = await this.lastRevision();
    if (last === follower.seen) return;
    // A stream that has gone back was restored from a backup.
    if (last < follower.seen) Object.assign(follower, { set: new LabelSet(), seen: 0 });
    const { set } = follower;
    const idIn = (key: string): string => key.slice(key.lastIndexOf('.') + 1);
    if (last - follower.seen > FEW_CHANGES) {
      await this.nats.ask(async () => {
        for await (const entry of await this.bucket.history({ key: `${tenant}.*` }))
          set.apply(idIn(entry.key), entry.revision, entry.string());
      });
    }
    const first = Math.max(follower.seen, set.revision) + 1;
    for await (const message of this.nats.scan(STREAM, `$KV.${BUCKET}.${tenant}.*`, first))
      set.apply(idIn(message.subject), message.seq, message.string());
    follower.seen = last;
  }
}
