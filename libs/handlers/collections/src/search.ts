import pLimit from 'p-limit';
import type { SamesayError } from '@samesay/errors';
import type { Gateway } from '@samesay/handlers-gateway';
import { planMatching, verifyCandidates } from '@samesay/handlers-matcher';
import { ceilingOf, textToCompare, type Sense } from '@samesay/matching';
import {
  MatchingOptions,
  type CompareOptions,
  type Entry,
  type EntryMatch,
  type SearchOptions,
  type SearchOutcome,
  type Verdict,
} from '@samesay/proto';
import { fromFailure, toFailure, type Call } from '@samesay/service';
import { normalise } from '@samesay/text';
import { vectorFor, type EntryIndex, type NearEntry, type Reach } from './entry-index';
import { orFault } from './input-checks';
import { callKnowing, type Embed, type PinnedModel } from './sentence-vectors';

interface SearchPlan extends Omit<Reach, 'passes'> {
  /** Names the model by its hash. */
  compare: CompareOptions;
  fast: boolean;
  threshold: number;
  topK: number;
}

/** What the searches of one call share. */
export interface SearchScope extends SearchPlan, Reach {
  gateway: Gateway;
  call?: Call;
}

type Candidate = NearEntry & { text: string };
type Judged = Pick<Verdict, 'probability' | 'flags'>;

export const SEARCHES_AT_ONCE: number = 16;
const DEFAULT_TOP_K: number = 5;
/** Rounding leaves the cosine of two equal texts a little off 1. */
const NEARLY_ONE: number = 0.99;

export const toEntry = ({ id, text, metadata }: Entry): Entry => ({ id, text, metadata });

export const comparedText = (sense: Sense, text: string): string => textToCompare(sense, normalise(text));

/** With the thresholds and defaults of `dedupe` and `match`, so that a collection agrees with a file. */
export async function planSearch(
  options: SearchOptions | undefined,
  wanted: number,
  model: PinnedModel,
): Promise<SearchPlan> {
  const plan = await planMatching(MatchingOptions.create(options), async () => model);
  const topK = wanted || DEFAULT_TOP_K;
  return { ...plan, topK, candidates: options?.candidates || Math.max(plan.candidates, topK) };
}

/** The search for one compared text. Run again, it verifies only the candidates that are new to it. */
export class Search {
  private readonly verdicts: Map<string, Judged> = new Map();

  constructor(
    private readonly scope: SearchScope,
    private readonly text: string,
    private readonly vector: Float32Array,
  ) {}

  /** The candidates are chosen before the first wait, so they are those of the entries as they are at this call. */
  async matchesIn(entries: EntryIndex): Promise<EntryMatch[]> {
    const { fast, threshold, topK } = this.scope;
    const candidates = this.candidatesIn(entries);
    if (!fast) await this.verify(candidates);
    return candidates
      .map(({ entry, text, cosine }) => {
        const { probability, flags } = this.verdicts.get(text) ?? { probability: cosine, flags: [] };
        return { entry: toEntry(entry), probability, cosine, flags };
      })
      .filter(({ probability }) => probability >= threshold)
      .sort((x, y) => y.probability - x.probability)
      .slice(0, topK);
  }

  private candidatesIn(entries: EntryIndex): Candidate[] {
    const { sense, fast, threshold, floor } = this.scope;
    return entries
      .nearest(this.vector, { ...this.scope, floor: Math.min(floor, NEARLY_ONE) })
      .map(({ entry, cosine }) => {
        const text = comparedText(sense, entry.text);
        return { entry, text, cosine: text === this.text ? 1 : Math.min(cosine, 1) };
      })
      .filter(({ text, cosine }) => fast || text === this.text || ceilingOf(sense, cosine) >= threshold);
  }

  /** An equal text is not verified, and keeps its cosine of 1 as its probability. */
  private async verify(candidates: Candidate[]): Promise<void> {
    const { gateway, sense, compare, call } = this.scope;
    const unread = candidates.filter(({ text }) => text !== this.text && !this.verdicts.has(text));
    const fresh = [...new Map(unread.map((candidate) => [candidate.text, candidate])).values()];
    if (fresh.length === 0) return;
    const vectors = new Map(fresh.map(({ text, entry }) => [text, vectorFor(sense, entry)]));
    const pairs = fresh.map(({ text, cosine }) => ({ a: this.text, b: text, cosine }));
    const knowing = callKnowing(vectors.set(this.text, this.vector), call);
    for (const [index, outcome] of (await verifyCandidates(gateway, pairs, sense, compare, knowing)).entries()) {
      // To pass over a candidate that could not be read would be to call it different.
      if (outcome.failure) throw fromFailure(outcome.failure);
      this.verdicts.set(fresh[index].text, outcome.verdict as Verdict);
    }
  }
}

/** An outcome for each text, or for the fault that stands in its place. */
export async function searchAll(
  entries: EntryIndex,
  given: (string | SamesayError)[],
  embed: Embed,
  scope: SearchScope,
): Promise<SearchOutcome[]> {
  const texts = given.map((text) => (typeof text === 'string' ? comparedText(scope.sense, text) : text));
  const vectors = await embed(texts.filter((text) => typeof text === 'string'));
  const search = (text: string): Promise<EntryMatch[]> =>
    new Search(scope, text, vectors.get(text) as Float32Array).matchesIn(entries);
  return pLimit(SEARCHES_AT_ONCE).map(texts, async (text) => {
    scope.call?.signal?.throwIfAborted();
    const found = typeof text === 'string' ? await orFault(() => search(text)) : text;
    return Array.isArray(found) ? { matches: found, failure: undefined } : { matches: [], failure: toFailure(found) };
  });
}
