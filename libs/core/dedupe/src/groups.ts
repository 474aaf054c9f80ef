/** Two items, and the most that a merge of their groups may score. */
export interface Bound {
  a: number;
  b: number;
  level: number;
}

export const lowerOf = (x: Bound, y: Bound | undefined): Bound => (y && y.level < x.level ? y : x);

/** Disjoint groups of items, each named by its root, that remember how sure each merge was. */
export class Groups {
  private readonly parents: Int32Array;
  private readonly sizes: Int32Array;
  /** The level at which an item went under its parent. */
  private readonly levels: Float64Array;
  private readonly members: Map<number, number[]> = new Map();
  private readonly limits: Map<number, Map<number, Bound>> = new Map();
  /** For each merge, the pair that set its level. */
  readonly merges: Bound[] = [];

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

  isAlone(item: number): boolean {
    return this.sizes[this.rootOf(item)] === 1;
  }

  /** The oldest first. */
  membersOf(root: number): number[] {
    return this.members.get(root) ?? [root];
  }

  /** The lowest pair known between members of two groups. */
  limitBetween(x: number, y: number): Bound | undefined {
    return this.limits.get(x)?.get(y);
  }

  limit(bound: Bound): void {
    const [x, y] = [this.rootOf(bound.a), this.rootOf(bound.b)];
    if (x === y) return;
    const lowest = lowerOf(bound, this.limitBetween(x, y));
    this.limits.set(x, (this.limits.get(x) ?? new Map<number, Bound>()).set(y, lowest));
    this.limits.set(y, (this.limits.get(y) ?? new Map<number, Bound>()).set(x, lowest));
  }

  merge(a: number, b: number, level: number): void {
    const [root, joiner] = [this.rootOf(a), this.rootOf(b)].sort((x, y) => this.sizes[y] - this.sizes[x] || x - y);
    this.parents[joiner] = root;
    this.levels[joiner] = level;
    this.sizes[root] += this.sizes[joiner];
    const members = this.membersOf(root);
    for (const member of this.membersOf(joiner)) members.push(member);
    this.members.set(root, members);
    for (const [other, limit] of this.limits.get(joiner) ?? []) {
      this.limits.get(other)?.delete(joiner);
      this.limit(limit);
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
