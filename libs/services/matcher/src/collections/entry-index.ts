import { LiteralIndex, VectorIndex, type ReportCorpus } from '@samesay/dedupe';
import { dot } from '@samesay/math';
import { keyOf } from '@samesay/nats';
import type { Change, StoredEntry } from './entry-bucket';
import { EntryReports } from './entry-reports';
import type { EntryTest } from './input-checks';

/** Up to `candidates` entries that pass, with a cosine of at least `floor`. */
export interface CandidateQuery {
  candidates: number;
  floor: number;
  passes: EntryTest;
}

export interface NearEntry {
  entry: StoredEntry;
  cosine: number;
}

/** The latest entries stay out of the graph, which may miss one: a scan cannot, and these are what callers race on. */
const LATEST_SCANNED: number = 256;
/** Few, since calls wait while these are linked in. */
const INDEXED_A_TURN: number = 8;

export const byId = (x: { id: string }, y: { id: string }): number => (x.id < y.id ? -1 : Number(x.id > y.id));

/**
 * Entries by id and by vector. The graph is built in the background from the first search on, and whatever is not
 * yet in it is scanned, so neither a restart nor a single command waits for it.
 */
export class EntryIndex {
  readonly reports: EntryReports = new EntryReports();
  private readonly revisionsByKey: Map<string, number> = new Map();
  private readonly byRevision: Map<number, StoredEntry> = new Map();
  private readonly unindexed: Map<number, StoredEntry> = new Map();
  private readonly index: VectorIndex = new VectorIndex();
  private readonly literals: LiteralIndex = new LiteralIndex();
  private indexing: 'not wanted' | 'idle' | 'running' | 'stopped' = 'not wanted';

  get size(): number {
    return this.byRevision.size;
  }

  get(id: string): StoredEntry | undefined {
    return this.byRevision.get(this.revisionsByKey.get(keyOf(id)) ?? 0);
  }

  all(): StoredEntry[] {
    return [...this.byRevision.values()];
  }

  apply({ revision, key, entry }: Change): void {
    const replaced = this.revisionsByKey.get(key) ?? 0;
    this.literals.remove(replaced, this.byRevision.get(replaced)?.text ?? '');
    for (const map of [this.byRevision, this.unindexed]) map.delete(replaced);
    this.index.remove(replaced);
    this.reports.remove(replaced);
    if (!entry) return void this.revisionsByKey.delete(key);
    this.revisionsByKey.set(key, revision);
    this.literals.add(revision, entry.text);
    this.reports.add(revision, entry.text);
    for (const map of [this.byRevision, this.unindexed]) map.set(revision, entry);
    this.keepIndexing();
  }

  /** Nearest first. */
  nearest(query: Float32Array, { candidates: count, floor, passes }: CandidateQuery): NearEntry[] {
    const accept = (revision: number): boolean => passes(this.entryAt(revision));
    const found = this.index
      .search(query, count, { floor, accept })
      .map(({ key, cosine }) => ({ revision: key, cosine }));
    for (const [revision, entry] of this.unindexed) {
      const cosine = passes(entry) ? dot(query, entry.vector) : -Infinity;
      if (cosine >= floor) found.push({ revision, cosine });
    }
    if (this.indexing === 'not wanted') this.indexing = 'idle';
    this.keepIndexing();
    // Ties go to the older entry, as in the index, so the order does not depend on how far indexing has come.
    return found
      .sort((x, y) => y.cosine - x.cosine || x.revision - y.revision)
      .slice(0, count)
      .map(({ revision, cosine }) => ({ entry: this.entryAt(revision), cosine }));
  }

  /** The entries that share the text's rarest literals. */
  sharingLiterals(text: string, query: Float32Array, { candidates, floor, passes }: CandidateQuery): NearEntry[] {
    const cosineOf = (revision: number): number =>
      passes(this.entryAt(revision)) ? dot(query, this.entryAt(revision).vector) : -Infinity;
    return this.literals
      .search(text, candidates, floor, cosineOf)
      .map(({ key, cosine }) => ({ entry: this.entryAt(key), cosine }));
  }

  /** The entries that share the text's rarest words. */
  sharingTerms(
    { terms }: ReportCorpus,
    query: Pick<StoredEntry, 'text' | 'vector'>,
    { candidates, passes }: CandidateQuery,
  ): NearEntry[] {
    return terms
      .search(terms.weigh(query.text), candidates, (revision) => passes(this.entryAt(revision)))
      .map((revision) => ({ entry: this.entryAt(revision), cosine: dot(query.vector, this.entryAt(revision).vector) }));
  }

  stopIndexing(): void {
    this.indexing = 'stopped';
  }

  private entryAt(revision: number): StoredEntry {
    return this.byRevision.get(revision) as StoredEntry;
  }

  private keepIndexing(): void {
    if (this.indexing !== 'idle' || this.unindexed.size <= LATEST_SCANNED) return;
    this.indexing = 'running';
    // One iterator for all turns: a new one would step over every entry deleted before it.
    const waiting = this.unindexed.entries();
    const turn = (): void => {
      if (this.indexing === 'stopped') return;
      for (let left = INDEXED_A_TURN; left > 0 && this.unindexed.size > LATEST_SCANNED; left--) {
        const [revision, { vector }] = waiting.next().value as [number, StoredEntry];
        this.index.add(revision, vector);
        this.unindexed.delete(revision);
      }
      if (this.unindexed.size > LATEST_SCANNED) setImmediate(turn);
      else this.indexing = 'idle';
    };
    setImmediate(turn);
  }
}
