import { createRequire } from 'node:module';
import type * as usearch from 'usearch';
import { dot } from '@samesay/math';
import type { Neighbour } from './shortlists';

export interface SearchOptions {
  /** The least cosine worth returning. */
  floor?: number;
  accept?(key: number): boolean;
}

// Up to here a scan is as quick as a graph, and a graph reserves megabytes.
const SCANNED_UP_TO = 128;
// The graph holds 8-bit vectors, so its order is only nearly the true one.
const SPARE_RESULTS = 4;
const WIDENING = 8;
// With more threads the graph would depend on their timing.
const THREADS = 1;

function emptyGraph(dimensions: number): usearch.Index {
  // Loaded late, since its binary needs a newer system than comparing does.
  const { Index, MetricKind, ScalarKind } = createRequire(import.meta.url)('usearch') as typeof usearch;
  return new Index({
    dimensions,
    metric: MetricKind.Cos,
    quantization: ScalarKind.I8,
    connectivity: 16,
    expansion_add: 128,
    expansion_search: 64,
    multi: false,
  });
}

/** Nearest neighbours in a set of unit vectors that changes, by whole-number keys. The same calls in the same order give the same index. */
export class VectorIndex {
  private readonly vectors: Map<number, Float32Array> = new Map();
  private graph?: usearch.Index;

  get size(): number {
    return this.vectors.size;
  }

  /** Replaces the vector that the key had. The index keeps `vector` itself, not a copy. */
  add(key: number, vector: Float32Array): void {
    this.remove(key);
    this.vectors.set(key, vector);
    if (this.graph) return this.graph.add(BigInt(key), vector, THREADS);
    if (this.size <= SCANNED_UP_TO) return;
    this.graph = emptyGraph(vector.length);
    for (const [held, its] of this.vectors) this.graph.add(BigInt(held), its, THREADS);
  }

  remove(key: number): void {
    if (this.vectors.delete(key)) this.graph?.remove(BigInt(key));
  }

  /** Up to `count` accepted keys, nearest first, with exact cosines. */
  search(query: Float32Array, count: number, { floor = -Infinity, accept }: SearchOptions = {}): Neighbour[] {
    const best = (neighbours: Neighbour[]): Neighbour[] =>
      neighbours.filter(({ key, cosine }) => cosine >= floor && (accept?.(key) ?? true)).slice(0, count);
    // The graph cannot filter, so it is asked for more and more, until a scan of the accepted keys is cheaper.
    for (let asked = count + SPARE_RESULTS; this.graph && asked * WIDENING < this.size; asked *= WIDENING) {
      const found = this.ranked(query, Array.from(this.graph.search(query, asked, THREADS).keys, Number));
      const kept = best(found);
      if (kept.length === count || found.some(({ cosine }) => cosine < floor)) return kept;
    }
    const keys = [...this.vectors.keys()];
    return best(this.ranked(query, accept ? keys.filter(accept) : keys));
  }

  private ranked(query: Float32Array, keys: number[]): Neighbour[] {
    return keys
      .map((key) => ({ key, cosine: dot(query, this.vectors.get(key) as Float32Array) }))
      .sort((x, y) => y.cosine - x.cosine || x.key - y.key);
  }
}
