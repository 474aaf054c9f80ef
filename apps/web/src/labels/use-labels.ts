// The tenant's labels as the server has them, the changes that this tab makes, and their undoing.
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Label as LabelMessage } from '@samesay/proto';
import { asSamesayError, SamesayError } from '@samesay/system';
import { isCanonical, pairKey, swap, type Pair } from '@samesay/text';
import { call, listLabels } from '../gateway/calls';
import { inFormerOrder } from './keep-order';

export type Label = LabelMessage;
export type NewLabel = Pair & Pick<Label, 'same'> & Partial<Label>;

/** The same for a pair in either order, unless it names a row. The server tells labels apart in the same way. */
export const keyOf = (label: Pair & { aId?: string }): string =>
  JSON.stringify([label.aId ?? '', pairKey(label.aId || isCanonical(label) ? label : swap(label))]);

export interface Change {
  /** What was done, as a sentence. A change without one cannot be undone. */
  description?: string;
  /** One without a `revision` replaces what this tab has seen of its pair. */
  set?: NewLabel[];
  remove?: Label[];
  /** Called if the change is undone, or could not be saved. */
  onUndo?(): void;
}

export interface Labels {
  /** Oldest first. */
  all: Label[];
  isLoaded: boolean;
  /** Why they cannot be read. */
  error?: SamesayError;
  /** Why the last change was not saved. */
  failure?: SamesayError;
  /** Ours, where a colleague had just decided otherwise. */
  overruled: NewLabel[];
  /** The last change that can be undone. */
  latest?: string;
  change(change: Change): Promise<boolean>;
  undo(): void;
  settle(isOursToWin: boolean): void;
  /** Resolves once every change so far is saved or has failed. */
  saved(): Promise<unknown>;
}

const POLL_MS = 2000;
// Well under the gateway's limits on one call.
const BATCH = { labels: 250, characters: 500_000 };

function* inBatches<Item extends Pair>(labels: Item[]): Iterable<Item[]> {
  let [batch, characters] = [[] as Item[], 0];
  for (const label of labels) {
    batch.push(label);
    characters += label.a.length + label.b.length;
    if (batch.length < BATCH.labels && characters < BATCH.characters) continue;
    yield batch;
    [batch, characters] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}

class LabelMirror {
  readonly byId: Map<string, Label> = new Map();
  private revision: number = 0;

  /** Whether anything was new. */
  async refresh(): Promise<boolean> {
    const before = this.revision;
    let latest = before;
    for await (const { labels, deletedIds, revision } of listLabels(before)) {
      for (const id of [...deletedIds, ...labels.map((label) => label.id)]) this.byId.delete(id);
      for (const label of labels) this.byId.set(label.id, label);
      latest = revision;
    }
    // A server that has gone back was restored from a backup.
    if (latest < before) this.byId.clear();
    this.revision = latest < before ? 0 : latest;
    return latest < before ? this.refresh().then(() => true) : latest > before;
  }

  /** Leaves alone whatever has changed since this tab saw it. Gives the change that undoes it. */
  async write({
    set = [],
    remove = [],
  }: Partial<Change>): Promise<{ inverse: Partial<Change>; overruled: NewLabel[] }> {
    const seen = new Map([...this.byId.values()].map((label) => [keyOf(label), label]));
    const [restored, added, overruled] = [[] as NewLabel[], [] as Label[], [] as NewLabel[]];
    for (const batch of inBatches(set)) {
      const labels = batch.map((label) => ({
        ...label,
        revision: label.revision ?? seen.get(keyOf(label))?.revision ?? 0,
      }));
      const answer = await call('label', 'setLabels', { labels, ifUnchanged: true });
      for (const [place, standing] of answer.labels.entries()) {
        const earlier = seen.get(keyOf(standing));
        if (answer.conflictIds.includes(standing.id)) overruled.push(batch[place]);
        else if (!answer.writtenIds.includes(standing.id)) continue;
        else if (earlier) restored.push({ ...earlier, revision: standing.revision });
        else added.push(standing);
      }
    }
    for (const batch of inBatches(remove)) {
      const labels = batch.map(({ id, revision }) => ({ id, revision }));
      const { deletedIds } = await call('label', 'deleteLabels', { labels, ifUnchanged: true });
      restored.push(...batch.filter(({ id }) => deletedIds.includes(id)).map((label) => ({ ...label, revision: 0 })));
    }
    return { inverse: { set: restored, remove: added }, overruled };
  }
}

const labelsIn = ({ set = [], remove = [] }: Partial<Change>): NewLabel[] => [...set, ...remove];

function notSaved(thrown: unknown): SamesayError {
  const { kind, message } = asSamesayError(thrown);
  const cause = kind === 'unavailable' ? 'The server could not be reached at that moment. Try it again.' : message;
  return new SamesayError(kind, `Your last decision was not saved. ${cause}`);
}

export function useLabels(): Labels {
  const mirror = useRef(new LabelMirror()).current;
  const turns = useRef<Promise<unknown>>(Promise.resolve());
  const undoable = useRef<Change[]>([]).current;
  const [state, setState] = useState<Pick<Labels, 'all' | 'isLoaded' | 'error' | 'failure' | 'overruled'>>({
    all: [],
    isLoaded: false,
    overruled: [],
  });
  const show = (news: Partial<typeof state>): void => setState((shown) => ({ ...shown, ...news }));

  /** One at a time and in order, so that an undo follows what it undoes. */
  const inTurn = <Result>(work: () => Promise<Result>): Promise<Result> =>
    (turns.current = turns.current.then(work)) as Promise<Result>;

  async function refresh(): Promise<void> {
    try {
      const all = (await mirror.refresh()) ? { all: [...mirror.byId.values()] } : undefined;
      setState((shown) =>
        all || !shown.isLoaded || shown.error ? { ...shown, ...all, isLoaded: true, error: undefined } : shown,
      );
    } catch (error) {
      show({ error: asSamesayError(error) });
    }
  }

  useEffect(() => {
    let isPolling = false;
    const poll = (): void => {
      if (isPolling) return;
      isPolling = true;
      void inTurn(refresh).then(() => (isPolling = false));
    };
    poll();
    const timer = setInterval(() => document.hidden || poll(), POLL_MS);
    return () => clearInterval(timer);
  }, []);

  /** Gives the change that undoes it, or nothing if it could not be saved. */
  async function save(change: Partial<Change>): Promise<Partial<Change> | undefined> {
    try {
      const { inverse, overruled } = await mirror.write(change);
      setState((shown) => ({ ...shown, failure: undefined, overruled: [...shown.overruled, ...overruled] }));
      return inverse;
    } catch (error) {
      show({ failure: notSaved(error) });
      return undefined;
    } finally {
      await refresh();
    }
  }

  const change: Labels['change'] = ({ description, onUndo, ...writes }) =>
    inTurn(async () => {
      const before = [...mirror.byId.values()];
      const inverse = await save(writes);
      const isOverruled = inverse && labelsIn(inverse).length === 0 && labelsIn(writes).length > 0;
      if (!inverse) onUndo?.();
      else if (description && !isOverruled)
        undoable.push({ ...inverse, set: inFormerOrder(inverse.set ?? [], before), description, onUndo });
      show({});
      return inverse !== undefined;
    });

  async function undoLatest(): Promise<void> {
    const step = undoable.at(-1);
    const redo = step && (await save(step));
    if (!redo) return;
    undoable.pop();
    // What this restored has a new revision, by which the steps before it must now know it.
    const revisions = new Map(labelsIn(redo).map(({ id, revision }) => [id, revision]));
    for (const label of undoable.flatMap(labelsIn)) label.revision = revisions.get(label.id) ?? label.revision;
    step.onUndo?.();
    show({});
  }

  return {
    ...state,
    latest: undoable.at(-1)?.description,
    change,
    undo: () => void inTurn(undoLatest),
    settle(isOursToWin) {
      const set = state.overruled.map((label) => ({ ...label, revision: undefined }));
      show({ overruled: [] });
      if (isOursToWin) void change({ description: "You replaced a colleague's decision.", set });
    },
    saved: () => turns.current,
  };
}
