import { dot } from '@samesay/math';
import { pace } from '@samesay/system';
import { groupBy } from './group-by';
import type { Link } from './group-links';
import { LiteralIndex } from './literal-index';
import { VectorIndex } from './vector-index';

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
  signal?: AbortSignal;
  /** Counts the items indexed and the items looked up. */
  onProgress?(done: number, total: number): void;
}

function byScope(items: Located[]): Map<string, number[]> {
  return groupBy(items.keys(), (item) => items[item].scope);
}

/** Links from each query, `a`, to its nearest targets, `b`, nearest first. */
export async function nearestLinks(queries: Located[], targets: Located[], search: LinkSearch): Promise<Link[]> {
  const { count, floor, keepsNearest, signal, onProgress } = search;
  const targetsByScope = byScope(targets);
  const links: Link[] = [];
  let done = 0;
  const step = (): Promise<void> => {
    done++;
    onProgress?.(done, queries.length + targets.length);
    return pace(done, signal);
  };
  for (const [scope, asking] of byScope(queries)) {
    const index = new VectorIndex(floor);
    for (const b of targetsByScope.get(scope) ?? []) {
      index.add(b, targets[b].vector);
      await step();
    }
    for (const a of asking) {
      const found = index.search(queries[a].vector, count, keepsNearest ? {} : { floor });
      for (const [place, { key, cosine }] of found.entries())
        if (cosine >= floor || place === 0) links.push({ a, b: key, cosine });
      await step();
    }
  }
  return links;
}

/** Links from each query to the targets that share its rarest literals. Within one list, no item is linked to itself. */
export async function literalLinks(
  queries: (Located & { text: string })[],
  targets: (Located & { text: string })[],
  { count, floor, signal }: LinkSearch,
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

/** For each item, the links to its nearest others, nearest first. */
export async function nearestOthers(items: Located[], search: LinkSearch): Promise<Link[][]> {
  const nearest = items.map((): Link[] => []);
  for (const link of await nearestLinks(items, items, { ...search, count: search.count + 1 }))
    if (link.a !== link.b && nearest[link.a].length < search.count) nearest[link.a].push(link);
  return nearest;
}

/** Each pair once, with `a` below `b`. */
export function distinctLinks(links: Link[]): Link[] {
  return links
    .map(({ a, b, cosine }) => ({ a: Math.min(a, b), b: Math.max(a, b), cosine }))
    .sort((x, y) => x.a - y.a || x.b - y.b)
    .filter(({ a, b }, index, all) => a !== all[index - 1]?.a || b !== all[index - 1].b);
}
