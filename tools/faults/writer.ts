import { setTimeout as sleep } from 'node:timers/promises';
import type { Random } from '@samesay/math';
import { AddStatus, Entry, Label, SearchOptions, type AddOutcome } from '@samesay/proto';
import type { Clients } from './deployment';
import { isPassing } from './job-runs';
import { makePair } from './workload';

const COLLECTION: string = 'faults';
const BATCH: number = 4;
const PAUSE_MS: number = 500;

/** An entry's text or a label's answer, or undefined for none. */
type State = string | undefined;

/** Adds, replaces and deletes entries and labels, and sets aliases. It never repeats a write, so a lost one stays lost. */
export class Writer {
  readonly counts: Record<'acknowledged' | 'unacknowledged', number> = { acknowledged: 0, unacknowledged: 0 };
  isWriting: boolean = false;
  /** By id: one state after an acknowledged write, and two after one whose answer never came. */
  private readonly allowed: Map<string, State[]> = new Map();
  private readonly aliases: string[] = [];

  constructor(
    private readonly clients: Clients,
    private readonly random: Random,
  ) {}

  async open(): Promise<void> {
    await this.clients.collections.createCollection({ name: COLLECTION, model: '', allowExisting: false });
  }

  async writeUntil(signal: AbortSignal): Promise<void> {
    const { collections, models } = this.clients;
    const collection = COLLECTION;
    const add = async (entries: Entry[]): Promise<AddOutcome[]> =>
      (await collections.addEntries({ collection, entries, model: '' })).outcomes;
    const addIfNew = async (entries: Entry[]): Promise<AddOutcome[]> =>
      (await collections.addEntriesIfNew({ collection, entries, options: SearchOptions.create({ candidates: 2 }) }))
        .outcomes;
    for (let round = 0; !signal.aborted; round++, await sleep(PAUSE_MS)) {
      const ids = Array.from({ length: BATCH }, (_, place) => `${round}-${place}`);
      // Nothing follows an unanswered write, which could still arrive after it.
      if (!(await this.put(ids, add))) continue;
      await this.put([ids[0]], add);
      await this.put([`${round}-new`], addIfNew);
      await this.write(new Map([[ids[1], undefined]]), () =>
        collections.deleteEntries({ collection, ids: [ids[1]], filters: [] }),
      );
      const alias = `written-${round}`;
      if (await this.isAnswered(1, () => models.setAlias({ alias, model: '' }))) this.aliases.push(alias);
      await this.writeLabels(round);
    }
  }

  /** Each way in which what is stored differs from what was acknowledged. */
  async losses(): Promise<string[]> {
    const stored = new Map<string, string>();
    const listing = this.clients.collections.listEntries({
      collection: COLLECTION,
      filters: [],
      afterId: '',
      limit: 0,
    });
    for await (const { entries } of listing) for (const { id, text } of entries) stored.set(id, text);
    for await (const { labels } of this.clients.labels.listLabels({ afterRevision: 0 }))
      for (const { a, same } of labels) stored.set(a, String(same));
    const wrong = [...new Set([...this.allowed.keys(), ...stored.keys()])].filter(
      (id) => !this.allowed.get(id)?.includes(stored.get(id)),
    );
    const aliases = new Set((await this.clients.models.listModels({})).aliases.map(({ name }) => name));
    return [
      ...wrong.map((id) => `The entry or label ${id} is not as its last write left it.`),
      ...this.aliases.filter((alias) => !aliases.has(alias)).map((alias) => `The alias ${alias} is lost.`),
    ];
  }

  /** Their texts are in no job's file, so that the jobs can be run again without them. */
  private async writeLabels(round: number): Promise<void> {
    const client = this.clients.labels;
    const [changed, deleted] = ['changed', 'deleted'].map((fate) =>
      Label.create({ a: `${round}-${fate}`, b: 'label' }),
    );
    const set = (...labels: Label[]): Promise<boolean> =>
      this.write(new Map(labels.map(({ a, same }) => [a, String(same)])), () =>
        client.setLabels({ labels, ifUnchanged: false }),
      );
    if (!(await set(changed, deleted))) return;
    await set({ ...changed, same: true });
    await this.write(new Map([[deleted.a, undefined]]), () =>
      client.deleteLabels({ labels: [deleted], ifUnchanged: false }),
    );
  }

  private put(ids: string[], send: (entries: Entry[]) => Promise<AddOutcome[]>): Promise<boolean> {
    const states = new Map<string, State>(ids.map((id) => [id, makePair(this.random, true)[0]]));
    return this.write(states, async () => {
      for (const { id, status, failure } of await send(ids.map((id) => Entry.create({ id, text: states.get(id) })))) {
        if (failure) throw new Error(`The entry ${id} was refused: ${failure.message}`);
        if (status === AddStatus.DUPLICATE) states.set(id, undefined);
      }
    });
  }

  private async write(states: Map<string, State>, send: () => Promise<unknown>): Promise<boolean> {
    const isAnswered = await this.isAnswered(states.size, send);
    for (const [id, state] of states) this.allowed.set(id, isAnswered ? [state] : [state, this.allowed.get(id)?.[0]]);
    return isAnswered;
  }

  private async isAnswered(writes: number, send: () => Promise<unknown>): Promise<boolean> {
    this.isWriting = true;
    try {
      await send();
      this.counts.acknowledged += writes;
      return true;
    } catch (error) {
      if (!isPassing(error)) throw error;
      this.counts.unacknowledged += writes;
      return false;
    } finally {
      this.isWriting = false;
    }
  }
}
