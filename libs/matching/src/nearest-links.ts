import type { Link } from './group-links';
import { pace } from './pacing';
import { VectorIndex } from './vector-index';

/** Only items of one scope are compared. */
export interface Located {
  scope: string;
  vector: Float32Array;
}

export interface LinkSearch {
  count: number;
  floor: number;
  signal?: AbortSignal;
  /** Counts the items indexed and the items looked up. */
  onProgress?(done: number, total: number): void;
}

function byScope(items: Located[]): Map<string, number[]> {
  const scopes = new Map<string, number[]>();
  items.forEach(({ scope }, item) => void (scopes.get(scope)?.push(item) ?? scopes.set(scope, [item])));
  return scopes;
}

/** Links from each query, `a`, to its nearest targets, `b`, nearest first. */
export async function nearestLinks(queries: Located[], targets: Located[], search: LinkSearch): Promise<Link[]> {
  const { count, floor, signal, onProgress } = search;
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
      for (const { key, cosine } of index.search(queries[a].vector, count, { floor }))
        links.push({ a, b: key, cosine });
      await step();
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

/** The first `count` links of each item. Each pair comes once, with `a` below `b`. */
export function distinctLinks(nearest: Link[][], count: number): Link[] {
  return nearest
    .flatMap((links) => links.slice(0, count))
    .map(({ a, b, cosine }) => ({ a: Math.min(a, b), b: Math.max(a, b), cosine }))
    .sort((x, y) => x.a - y.a || x.b - y.b)
    .filter(({ a, b }, index, all) => a !== all[index - 1]?.a || b !== all[index - 1].b);
}
