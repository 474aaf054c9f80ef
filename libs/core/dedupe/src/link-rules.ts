import { LRUCache } from 'lru-cache';
import { SUREST, isEnglish, isVetoed, linkProbability } from '@samesay/model';
import {
  compareLiterals,
  diffSentences,
  isCanonical,
  sentencesOf,
  swap,
  unmatchedNegation,
  wordingOf,
  wordsOf,
  type Pair,
  type Sentence,
} from '@samesay/text';
import type { MatchingPlan } from './plan';
import { CANDIDATE_COUNT, type Candidate } from './senses';
import type { Verified } from './shard-reader';

// Of both texts together: a word or two on each side.
const FEW_WORDS = 4;
// Articles and the like move in any rewording.
const SHORT_WORD = 2;
// Beside this many shared words, as of a footer, the cosine hardly sees the rest.
const MANY_WORDS = 40;
// Two members of one group may lie this much further apart than a text and its candidates. Chosen on QQP's dev pairs.
const GROUP_REACH = 0.1;
const REMEMBERED_CHARACTERS = 2_000_000;

/** How a candidate is scored under a plan, in a file and in a collection alike. */
export class LinkRules {
  private readonly sentences: LRUCache<string, Sentence[]> = new LRUCache({
    maxSize: REMEMBERED_CHARACTERS,
    sizeCalculation: (_, text) => text.length + 1,
    memoMethod: (text) => sentencesOf(text),
  });

  constructor(
    private readonly plan: Pick<
      MatchingPlan,
      'sense' | 'fast' | 'manifest' | 'candidates' | 'floor' | 'threshold' | 'unread'
    >,
  ) {}

  /** Whether literals pick candidates and rule them out. */
  get readsLiterals(): boolean {
    const { manifest, threshold } = this.plan;
    // A threshold of 0 asks for the nearest texts, whatever they say.
    return manifest.literals !== undefined && threshold > 0;
  }

  /** Whether crowding counts against a link. */
  get weighsCrowding(): boolean {
    return this.plan.sense === 'meaning' && !this.plan.fast;
  }

  /** Whether `compare` would call the texts different by their literals alone. */
  conflict(texts: Pair): boolean {
    // To an English model every foreign word is a symbol.
    if (!this.readsLiterals || this.isUnread(texts)) return false;
    const { manifest } = this.plan;
    const pair = isCanonical(texts) ? texts : swap(texts);
    const diff = diffSentences(pair, (text) => this.sentences.memo(text));
    const { conflicts } = compareLiterals(pair, diff, { isEnglish: isEnglish(manifest.language) });
    return isVetoed(
      manifest,
      conflicts.map(({ kind }) => kind),
    );
  }

  /** The most that a pair with no conflict may score. */
  upperBound(cosine: number): number {
    const { fast, floor } = this.plan;
    return fast ? Math.min(Math.max(cosine, 0), SUREST) : Number(cosine >= floor - GROUP_REACH);
  }

  /**
   * Under `fast`, the pair model reads only the texts whose cosine tells nothing: those so alike that it is high
   * whatever they mean, those that differ in a negation or in their order, and those that the vectors' model cannot read.
   */
  needsReading(pair: Pair): boolean {
    if (!this.plan.fast || this.isUnread(pair)) return true;
    if (this.plan.threshold === 0) return false;
    const { sharedWords, unsharedWords } = wordingOf(pair);
    const [a, b] = [wordsOf(pair.a), wordsOf(pair.b)];
    if (unsharedWords === 0) return a.join(' ') !== b.join(' ');
    if (sharedWords >= Math.max(MANY_WORDS, unsharedWords) || unmatchedNegation(pair) > 0) return true;
    // Each word once, since a body may repeat its title.
    const [inA, inB] = [new Set(a), new Set(b)];
    const shared = [[...inA].filter((word) => inB.has(word)), [...inB].filter((word) => inA.has(word))];
    const orders = shared.map((words) => words.filter(({ length }) => length > SHORT_WORD).join(' '));
    return inA.size + inB.size - 2 * shared[0].length <= FEW_WORDS || orders[0] !== orders[1];
  }

  /** Those of a text's nearest that are considered. Under `fast` they are many, and only the first few may be read. */
  candidatesAmong<Near extends { cosine: number }>(nearest: Near[], needsReading: (near: Near) => boolean): Near[] {
    const { fast, candidates, floor } = this.plan;
    return nearest
      .slice(0, candidates)
      .filter((near, place) => near.cosine >= floor && !(fast && place >= CANDIDATE_COUNT && needsReading(near)));
  }

  /** Each pair's score. `read` is given those that the pair model has to read. */
  async verify(candidates: Candidate[], read: (pairs: Pair[]) => Promise<Verified[]>): Promise<number[]> {
    const { fast, manifest } = this.plan;
    const asked = candidates.filter((candidate) => this.needsReading(candidate));
    const found = new Map((await read(asked)).map(({ probability }, at) => [asked[at], probability]));
    return candidates.map((candidate) => {
      const probability = found.get(candidate) ?? 1;
      if (!fast) return probability;
      return probability >= manifest.threshold ? this.upperBound(candidate.cosine) : 0;
    });
  }

  /** What that score is worth as the ground for calling one text a duplicate of the other. */
  asLink(score: number, cosine: number, crowding: number): number {
    return this.weighsCrowding ? linkProbability(this.plan.manifest.links, score, cosine, crowding) : score;
  }

  private isUnread({ a, b }: Pair): boolean {
    return [a, b].some((text) => this.plan.unread?.has(text));
  }
}
