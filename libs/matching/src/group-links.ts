import TinyQueue from 'tinyqueue';
import { Groups, lowerOf, type Bound } from './groups';
import { pace } from './pacing';

/** Two items by their numbers, and the cosine of their vectors. */
export interface Link {
  a: number;
  b: number;
  cosine: number;
}

export interface Judge {
  cosine(a: number, b: number): number;
  /** The most that a pair may score, known without verifying it. */
  ceiling(link: Link): number;
  /** The pair model's scores. Without it a pair scores its ceiling. */
  verify?(links: Link[]): Promise<number[]>;
  /** What a verified pair's score counts for between large groups, where it is the lowest of many. */
  forgive?(link: Link, score: number): number;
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

// Besides the link itself, the least alike pairs across the two groups are verified.
const CHECKS: number = 2;
const PAIRS_A_ROUND: number = 4096;
// A round looks this far past the proposals that wait, for others that it can verify at the same time.
const LOOK_AHEAD: number = 256;

const bestFirst = (x: Proposal, y: Proposal): number =>
  y.level - x.level || y.cosine - x.cosine || x.a - y.a || x.b - y.b;

class GroupingPass {
  private readonly groups: Groups;
  private readonly queue: TinyQueue<Proposal>;
  private readonly scores: Map<number, number> = new Map();
  private readonly total: number;
  private steps: number = 0;

  constructor(private readonly grouping: Grouping) {
    const { count, links, threshold, judge } = grouping;
    const proposals = links.map((link) => ({ ...link, level: judge.ceiling(link) }));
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
    const checks = this.leastAlike(x, y);
    const ceiling = checks.map((link): Bound => ({ ...link, level: judge.ceiling(link) })).reduce(lowerOf);
    if (ceiling.level < proposal.level) {
      this.groups.limit(ceiling);
      return lower(ceiling);
    }

    for (const links of judge.verify ? [[proposal], checks] : []) {
      const unscored = links.filter((link) => !this.scores.has(this.keyOf(link)));
      if (unscored.length > 0) return unscored;
      for (const link of links) {
        const pair = this.scored(link);
        this.groups.limit(pair, { ...pair, level: judge.forgive?.(link, pair.level) ?? pair.level });
      }
      // The link itself is never forgiven.
      const weakest = lowerOf(this.scored(proposal), this.groups.limitBetween(x, y));
      if (weakest.level < proposal.level) return lower(weakest);
    }
    const { a, b } = proposal.weakest ?? proposal;
    this.groups.merge(a, b, proposal.level);
    return [];
  }

  private scored(link: Link): Bound {
    return { a: link.a, b: link.b, level: this.scores.get(this.keyOf(link)) as number };
  }

  private leastAlike(x: number, y: number): Link[] {
    return this.groups
      .standingFor(x)
      .flatMap((a) => this.groups.standingFor(y).map((b) => ({ a, b, cosine: this.grouping.judge.cosine(a, b) })))
      .sort((one, other) => one.cosine - other.cosine)
      .slice(0, CHECKS);
  }

  private async verify(links: Link[]): Promise<void> {
    const scores = links.length > 0 ? await this.grouping.judge.verify?.(links) : [];
    scores?.forEach((score, index) => this.scores.set(this.keyOf(links[index]), score));
  }

  private keyOf({ a, b }: Link): number {
    return Math.min(a, b) * this.grouping.count + Math.max(a, b);
  }
}

/**
 * Merges groups from the surest link down to the threshold. A merge scores the lowest of its link, its checks and
 * every pair known between the two groups, so one rejected pair vetoes it, unless the judge forgives it. A pair is
 * verified only when a merge turns on it, and a higher threshold takes the same steps and stops sooner.
 */
export function groupLinks(grouping: Grouping): Promise<Groups> {
  return new GroupingPass(grouping).run();
}
