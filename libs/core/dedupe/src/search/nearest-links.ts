import { dot } from '@samesay/math';
import { pace } from '@samesay/system';
import type { Link } from '../group-links';
import { byScope, searchNearest, type SearchRun } from './block-search';
import { LevelMatrix } from './level-matrix';
import { LiteralIndex } from './literal-index';

/** Only items of one scope are compared. */
export interface Located {
  scope: string;
  vector: Float32Array;
}

export interface LinkSearch {
  count: number;
  floor: number;
  /** Keeps each query's nearest, even under the floor. */
  keepsNearest?: boolean;
}

// The search reads rounded vectors, so its order is only nearly the true one. It may also find the query itself.
const SPARE_NEIGHBOURS = 3;
const ROUNDING = 0.01;
const CLOSE_FLOOR = 0.8;

async function levelsOf(items: Located[], signal?: AbortSignal): Promise<LevelMatrix> {
  const matrix = new LevelMatrix(items.length, items[0]?.vector.length ?? 0);
  for (const [row, { vector }] of items.entries()) {
    matrix.set(row, vector);
    await pace(row, signal);
  }
  return matrix;
}

/** For each query, `a`, the links to its nearest targets, `b`, nearest first. Within one list, no item is linked to itself. */
export async function nearestLinks(
  queries: Located[],
  targets: Located[],
  { count, floor, keepsNearest }: LinkSearch,
  run: SearchRun,
): Promise<Link[][]> {
  const asking = await levelsOf(queries, run.signal);
  const matrices = { queries: asking, targets: queries === targets ? asking : await levelsOf(targets, run.signal) };
  const wanted = { count: count + SPARE_NEIGHBOURS, areClose: floor >= CLOSE_FLOOR };
  const shortlists = await searchNearest(matrices, { queries, targets }, wanted, run);
  const nearest: Link[][] = [];
  for (const [a, { vector }] of queries.entries()) {
    const links = shortlists
      .of(a)
      .filter(({ key, cosine }) => targets[key] !== queries[a] && (keepsNearest || cosine >= floor - ROUNDING))
      .map(({ key }) => ({ a, b: key, cosine: dot(vector, targets[key].vector) }))
      .sort((x, y) => y.cosine - x.cosine || x.b - y.b)
      .filter(({ cosine }, place) => place < count && (cosine >= floor || (keepsNearest && place === 0)));
    await pace(nearest.push(links), run.signal);
  }
  return nearest;
}

/** Links from each query to the targets that share its rarest literals. Within one list, no item is linked to itself. */
export async function literalLinks(
  queries: (Located & { text: string })[],
  targets: (Located & { text: string })[],
  { count, floor }: LinkSearch,
  signal?: AbortSignal,
): Promise<Link[]> {
  const targetsByScope = byScope(targets);
  const links: Link[] = [];
  for (const [scope, asking] of byScope(queries)) {
    const index = new LiteralIndex();
    for (const b of targetsByScope.get(scope) ?? []) index.add(b, targets[b].text);
    for (const a of asking) {
      const { text, vector } = queries[a];
      const cosineOf = (b: number): number => (targets[b] === queries[a] ? -Infinity : dot(vector, targets[b].vector));
      for (const { key, cosine } of index.search(text, count, floor, cosineOf)) links.push({ a, b: key, cosine });
      await pace(a, signal);
    }
  }
  return links;
}

/** Each pair once, with `a` below `b`. */
export function distinctLinks(links: Link[]): Link[] {
  return links
    .map(({ a, b, cosine }) => ({ a: Math.min(a, b), b: Math.max(a, b), cosine }))
    .sort((x, y) => x.a - y.a || x.b - y.b)
    .filter(({ a, b }, index, all) => a !== all[index - 1]?.a || b !== all[index - 1].b);
}
