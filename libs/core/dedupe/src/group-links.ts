import TinyQueue from 'tinyqueue';
import { pace } from '@samesay/system';
import { Groups, lowerOf, type Bound } from './groups';

/** Two items by their numbers, and the cosine of their vectors. */
export interface Link {
  a: number;
  b: number;
  cosine: number;
}

export interface Judge {
  cosine(a: number, b: number): number;
  /** The most that a pair may score, known without verifying it. */
  upperBound(link: Link): number;
  /** Each pair's score. */
  verify(links: Link[]): Promise<number[]>;
  /** What a pair's score is worth as the one ground for a merge. It is never more. */
  asLink?(link: Link, score: number): number;
  /** Orders items with the one to keep first. With it, no member of a group goes unchecked against the one kept. */
  prefer?(a: number, b: number): number;
}

export interface Grouping {
  count: number;
  links: Link[];
  threshold: number;
  judge: Judge;
  signal?: AbortSignal;
  /** Told how many links are settled. */
  onProgress?(done: number, total: number): void;
}

/** `level` is the most that a merge by this link could still score. `weakest` is the pair that lowered it last. */
type Proposal = Link & { level: number; weakest?: Bound };

// The oldest members stand for a group, so that it cannot drift away from them.
const STANDING_MEMBERS = 6;
// Besides the link itself, the least alike pairs across the two groups are verified.
const CHECKS = 2;
// Up to this size every pair of a group is checked, so that it does not matter which member is kept.
const WHOLLY_CHECKED = 10;
const PAIRS_A_ROUND = 4096;
// A round looks this far past the proposals that wait, for others that it can verify at the same time.
const LOOK_AHEAD = 256;

const bestFirst = (x: Proposal, y: Proposal): number =>
  y.level - x.level || y.cosine - x.cosine || x.a - y.a || x.b - y.b;

class GroupingPass {
  private readonly groups: Groups;
  private readonly queue: TinyQueue<Proposal>;
  private readonly scores: Map<number, number> = new Map();
  /** By each group's root. */
  private readonly kept: Map<number, number> = new Map();
  private readonly total: number;
  private steps: number = 0;

  constructor(private readonly grouping: Grouping) {
    const { count, links, threshold, judge } = grouping;
    const proposals = links.map((link) => ({ ...link, level: this.asLink(link, judge.upperBound(link)) }));
    this.groups = new Groups(count);
    this.queue = new TinyQueue(
      proposals.filter(({ level }) => level >= threshold),
      bestFirst,
    );
    this.total = this.queue.length;
  }

  async run(): Promise<Groups> {
    // Nothing can merge before these are scored, so no wait could spare one.
    await this.verify(this.queue.data.filter(({ level }) => level >= 1).sort(bestFirst));
    while (this.queue.length > 0) await this.verify(await this.round());
    return this.groups;
  }

  /**
   * Settles proposals, best first, and gives the pairs that the others wait for. One that touches the group of a
   * waiting proposal waits too, so the outcome is that of taking them strictly one at a time.
   */
  private async round(): Promise<Link[]> {
    const { signal, onProgress } = this.grouping;
    const [wanted, waiting, busy] = [[] as Link[], [] as Proposal[], new Set<number>()];
    while (wanted.length < PAIRS_A_ROUND && waiting.length < LOOK_AHEAD + 8 * wanted.length) {
      const proposal = this.queue.pop();
      if (!proposal) break;
      await pace(++this.steps, signal);
      const [x, y] = [this.groups.rootOf(proposal.a), this.groups.rootOf(proposal.b)];
      if (x === y) continue;
      if (!busy.has(x) && !busy.has(y)) {
        const unscored = this.settle(proposal, x, y);
        if (unscored.length === 0) continue;
        wanted.push(...unscored);
      }
      waiting.push(proposal);
      busy.add(x).add(y);
    }
    for (const proposal of waiting) this.queue.push(proposal);
    onProgress?.(this.total - this.queue.length, this.total);
    return wanted;
  }

  /** Merges the two groups, lowers the proposal's level, or gives the pairs that must be scored first. */
  private settle(proposal: Proposal, x: number, y: number): Link[] {
    const { judge, threshold } = this.grouping;
    const lower = (weakest: Bound): Link[] => {
      if (weakest.level >= threshold) this.queue.push({ ...proposal, level: weakest.level, weakest });
      return [];
    };
    const limit = this.groups.limitBetween(x, y);
    if (limit && limit.level < proposal.level) return lower(limit);
    const checks = this.checksBetween(x, y);
    const upperBound = checks.map((link): Bound => ({ ...link, level: judge.upperBound(link) })).reduce(lowerOf);
    if (upperBound.level < proposal.level) {
      this.groups.limit(upperBound);
      return lower(upperBound);
    }

    // The least alike are the likeliest to spare the rest.
    for (const links of [[proposal], checks.slice(0, CHECKS), checks.slice(CHECKS)]) {
      const unscored = links.filter((link) => !this.scores.has(this.keyOf(link)));
      if (unscored.length > 0) return unscored;
      for (const link of links) this.groups.limit(this.scored(link));
      const own = this.scored(proposal);
      const ground = { ...own, level: this.asLink(proposal, own.level) };
      const weakest = lowerOf(ground, this.groups.limitBetween(x, y));
      if (weakest.level < proposal.level) return lower(weakest);
    }
    const { a, b } = proposal.weakest ?? proposal;
    const kept = this.keptOf(x, y);
    this.groups.merge(a, b, proposal.level);
    this.kept.set(this.groups.rootOf(a), kept);
    return [];
  }

  private asLink(link: Link, score: number): number {
    return this.grouping.judge.asLink?.(link, score) ?? score;
  }

  private scored(link: Link): Bound {
    return { a: link.a, b: link.b, level: this.scores.get(this.keyOf(link)) as number };
  }

  /** The member that two groups would keep if they merged. */
  private keptOf(x: number, y: number): number {
    const [ofX, ofY] = [x, y].map((root) => this.kept.get(root) ?? root);
    return (this.grouping.judge.prefer?.(ofX, ofY) ?? 0) <= 0 ? ofX : ofY;
  }

  /** The pairs across two groups that a merge must pass, the least alike first. */
  private checksBetween(x: number, y: number): Link[] {
    const { cosine, prefer } = this.grouping.judge;
    const [inX, inY] = [x, y].map((root) =>
      this.groups.membersOf(root).slice(0, prefer ? WHOLLY_CHECKED : STANDING_MEMBERS),
    );
    const pairs = inX.flatMap((a) => inY.map((b) => [a, b]));
    if (prefer) {
      const kept = this.keptOf(x, y);
      const [own, other] = this.groups.rootOf(kept) === x ? [inX, y] : [inY, x];
      for (const member of this.groups.membersOf(other).slice(own.includes(kept) ? WHOLLY_CHECKED : 0))
        pairs.push([kept, member]);
    }
    const links = pairs
      .map(([a, b]) => ({ a, b, cosine: cosine(a, b) }))
      .sort((one, other) => one.cosine - other.cosine);
    return prefer ? links : links.slice(0, CHECKS);
  }

  private async verify(links: Link[]): Promise<void> {
    const scores = links.length > 0 ? await this.grouping.judge.verify(links) : [];
    scores.forEach((score, index) => this.scores.set(this.keyOf(links[index]), score));
  }

  private keyOf({ a, b }: Link): number {
    return Math.min(a, b) * this.grouping.count + Math.max(a, b);
  }
}

/**
 * Merges groups from the surest link down to the threshold. A merge scores the lowest of its link, its checks and
 * every pair known between the two groups, so one rejected pair vetoes it. A pair is
 * verified only when a merge turns on it, and a higher threshold takes the same steps and stops sooner.
 */
export function groupLinks(grouping: Grouping): Promise<Groups> {
  return new GroupingPass(grouping).run();
}
