// The oldest members stand for a group, so that it cannot drift away from them.
const STANDING_MEMBERS: number = 6;

/** Disjoint groups of items, each named by its root, that remember how sure each merge was. */
export class Groups {
  private readonly parents: Int32Array;
  private readonly sizes: Int32Array;
  /** The level at which an item went under its parent. */
  private readonly levels: Float64Array;
  private readonly members: Map<number, number[]> = new Map();
  private readonly limits: Map<number, Map<number, number>> = new Map();
  /** The links that joined two groups. */
  readonly merges: { a: number; b: number; level: number }[] = [];

  constructor(count: number) {
    this.parents = Int32Array.from({ length: count }, (_, item) => item);
    this.sizes = new Int32Array(count).fill(1);
    this.levels = new Float64Array(count);
  }

  // Paths are not compressed, since `levelBetween` reads them. Merging by size keeps them short.
  rootOf(item: number): number {
    let root = item;
    while (this.parents[root] !== root) root = this.parents[root];
    return root;
  }

  standingFor(root: number): number[] {
    return this.members.get(root) ?? [root];
  }

  /** The lowest score known between members of two groups. */
  limitBetween(x: number, y: number): number {
    return this.limits.get(x)?.get(y) ?? Infinity;
  }

  limit(x: number, y: number, level: number): void {
    if (level >= this.limitBetween(x, y)) return;
    this.limits.set(x, (this.limits.get(x) ?? new Map<number, number>()).set(y, level));
    this.limits.set(y, (this.limits.get(y) ?? new Map<number, number>()).set(x, level));
  }

  merge(a: number, b: number, level: number): void {
    const [root, joiner] = [this.rootOf(a), this.rootOf(b)].sort((x, y) => this.sizes[y] - this.sizes[x] || x - y);
    this.parents[joiner] = root;
    this.levels[joiner] = level;
    this.sizes[root] += this.sizes[joiner];
    this.members.set(root, [...this.standingFor(root), ...this.standingFor(joiner)].slice(0, STANDING_MEMBERS));
    for (const [other, limit] of this.limits.get(joiner) ?? []) {
      this.limits.get(other)?.delete(joiner);
      if (other !== root) this.limit(root, other, limit);
    }
    this.members.delete(joiner);
    this.limits.delete(joiner);
    this.merges.push({ a, b, level });
  }

  /** The highest threshold at which two items of one group still share it. */
  levelBetween(a: number, b: number): number {
    let [x, y, level] = [a, b, 1];
    while (x !== y) {
      // A parent is larger than its child, so the smaller of the two is not their common ancestor.
      if (this.sizes[x] > this.sizes[y]) [x, y] = [y, x];
      if (this.parents[x] === x) throw new RangeError(`Items ${a} and ${b} are in different groups.`);
      level = Math.min(level, this.levels[x]);
      x = this.parents[x];
    }
    return level;
  }
}
