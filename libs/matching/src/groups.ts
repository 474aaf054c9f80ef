// The oldest members stand for a group, so that it cannot drift away from them.
const STANDING_MEMBERS: number = 6;

/** The most that a merge may score: between small groups, and between those large enough to forgive a doubt. */
export interface Limit {
  strict: number;
  lenient: number;
}

const NO_LIMIT: Limit = { strict: Infinity, lenient: Infinity };

/** Disjoint groups of items, each named by its root, that remember how sure each merge was. */
export class Groups {
  private readonly parents: Int32Array;
  private readonly sizes: Int32Array;
  /** The level at which an item went under its parent. */
  private readonly levels: Float64Array;
  private readonly members: Map<number, number[]> = new Map();
  private readonly limits: Map<number, Map<number, Limit>> = new Map();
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

  /** How many pairs have a member in each group. */
  pairsBetween(x: number, y: number): number {
    return this.sizes[x] * this.sizes[y];
  }

  /** The lowest scores known between members of two groups. */
  limitBetween(x: number, y: number): Limit {
    return this.limits.get(x)?.get(y) ?? NO_LIMIT;
  }

  limit(x: number, y: number, { strict, lenient }: Limit): void {
    const known = this.limitBetween(x, y);
    const lowest = { strict: Math.min(strict, known.strict), lenient: Math.min(lenient, known.lenient) };
    this.limits.set(x, (this.limits.get(x) ?? new Map<number, Limit>()).set(y, lowest));
    this.limits.set(y, (this.limits.get(y) ?? new Map<number, Limit>()).set(x, lowest));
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
