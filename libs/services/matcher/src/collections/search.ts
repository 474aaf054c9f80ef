import pLimit from 'p-limit';
import { acceptText, type Comparer, type PinnedModel, type Verdict } from '@samesay/compare';
import {
  LinkRules,
  planMatching,
  verifyCandidates,
  CROWD_COUNT,
  CROWD_FLOOR,
  Crowd,
  textToCompare,
  type MatchingPlan,
  type Sense,
} from '@samesay/dedupe';
import { isEnglish } from '@samesay/model';
import type { LabelSet } from '@samesay/nats';
import { MatchingOptions, type EntryMatch, type SearchOptions, type SearchOutcome } from '@samesay/proto';
import { fromFailure, toFailure, type Call } from '@samesay/system';
import { isPlainlyNotEnglish, normalise, type Pair } from '@samesay/text';
import { decidedSearch } from './decided-search';
import type { Delivery, StoredMatch } from './delivery';
import { vectorFor, type EntryIndex, type NearEntry, type CandidateQuery } from './entry-index';
import { ItemError, orItemError } from './input-checks';
import { withCachedVectors, type Embed } from './sentence-vectors';

/** What the searches of one call share. */
export interface SearchScope extends MatchingPlan, CandidateQuery {
  topK: number;
  labels: LabelSet;
  embed: Embed;
  delivery: Delivery;
  comparer: Comparer;
  call?: Call;
}

/** `b` is the compared text of the entry, and `a` that of the search. */
type Candidate = NearEntry & Pair;

export const SEARCHES_AT_ONCE: number = 16;
/** Rounding leaves the cosine of two equal texts a little off 1. */
const NEARLY_ONE: number = 0.99;

export const comparedText = (sense: Sense, text: string): string => textToCompare(sense, normalise(text));

/** With the thresholds and defaults of `dedupe` and `match`, so that a collection agrees with a file. */
export async function planSearch(
  options: SearchOptions | undefined,
  topK: number,
  model: PinnedModel,
): Promise<MatchingPlan> {
  const plan = await planMatching(MatchingOptions.create(options), async () => model);
  return { ...plan, candidates: options?.candidates || Math.max(plan.candidates, topK) };
}

/** The search for one compared text. Run again, it verifies only the candidates that are new to it. */
export class Search {
  private readonly verdicts: Map<string, Verdict> = new Map();
  private readonly rules: LinkRules;

  private constructor(
    private readonly scope: SearchScope,
    private readonly text: string,
    private readonly vector: Float32Array,
  ) {
    this.rules = new LinkRules(scope);
  }

  static async open(scope: SearchScope, text: string, vector: Float32Array): Promise<Search> {
    const isUnread = isEnglish(scope.manifest.language) && (await isPlainlyNotEnglish(text));
    return new Search(isUnread ? { ...scope, unread: new Set([text]) } : scope, text, vector);
  }

  /** The candidates are chosen before the first wait, so they are those of the entries as they are at this call. */
  async matchesIn(entries: EntryIndex): Promise<StoredMatch[]> {
    const { threshold, topK } = this.scope;
    const { candidates, crowd } = this.candidatesIn(entries);
    await this.verify(candidates);
    return candidates
      .map((candidate) => {
        const { entry, b, cosine } = candidate;
        const { probability: read, flags = [] } = this.verdicts.get(b) ?? {};
        const probability =
          b === this.text ? 1 : this.rules.asLink(this.rules.score(candidate, read), cosine, crowd.crowding(b));
        return { entry, probability, cosine, flags };
      })
      .filter(({ probability }) => probability >= threshold)
      .sort((x, y) => y.probability - x.probability)
      .slice(0, topK);
  }

  private candidatesIn(entries: EntryIndex): { candidates: Candidate[]; crowd: Crowd<Candidate> } {
    const { scope, rules } = this;
    const toCandidate = ({ entry, cosine }: NearEntry): Candidate => {
      const b = comparedText(scope.sense, entry.text);
      return { entry, a: this.text, b, cosine: b === this.text ? 1 : Math.min(cosine, 1) };
    };
    const query = rules.weighsCrowding
      ? { ...scope, candidates: Math.max(scope.candidates, CROWD_COUNT), floor: CROWD_FLOOR }
      : { ...scope, floor: Math.min(scope.floor, NEARLY_ONE) };
    const nearest = entries.nearest(this.vector, query).map(toCandidate);
    const crowd = new Crowd(nearest, scope.candidates, (candidate) => rules.conflict(candidate));
    const sharing = rules.readsLiterals ? entries.sharingLiterals(this.text, this.vector, scope).map(toCandidate) : [];
    const found = [
      ...rules.candidatesAmong(crowd.compatible, (candidate) => rules.needsReading(candidate)),
      ...sharing.filter((candidate) => !rules.conflict(candidate)),
    ];
    const candidates = [...new Map(found.map((candidate) => [candidate.entry, candidate])).values()].filter(
      (candidate) => candidate.b === this.text || rules.upperBound(candidate) >= scope.threshold,
    );
    return { candidates, crowd };
  }

  private async verify(candidates: Candidate[]): Promise<void> {
    const { comparer, sense, compare, call } = this.scope;
    const unread = candidates.filter(
      (pair) => pair.b !== this.text && !this.verdicts.has(pair.b) && this.rules.needsReading(pair),
    );
    const fresh = [...new Map(unread.map((candidate) => [candidate.b, candidate])).values()];
    if (fresh.length === 0) return;
    const vectors = new Map(fresh.map(({ b, entry }) => [b, vectorFor(sense, entry)]));
    const pairs = fresh.map(({ a, b, cosine }) => ({ a, b, cosine }));
    const cached = withCachedVectors(this.scope.vectorModel, vectors.set(this.text, this.vector), call);
    for (const [index, outcome] of (await verifyCandidates(comparer, pairs, sense, compare, cached)).entries()) {
      // To pass over a candidate that could not be read would be to call it different.
      if (outcome.failure) throw new ItemError(fromFailure(outcome.failure).kind, outcome.failure.message);
      this.verdicts.set(fresh[index].b, outcome.verdict as Verdict);
    }
  }
}

/** A text that cannot be searched for fails alone. */
export async function searchAll(given: string[], scope: SearchScope): Promise<SearchOutcome[]> {
  const accept = (text: string): string => comparedText(scope.sense, acceptText(text, 'to search for'));
  const texts = await Promise.all(given.map((text) => orItemError(() => accept(text))));
  const vectors = await scope.embed(texts.filter((text) => typeof text === 'string'));
  const search = async (text: string, place: number): Promise<EntryMatch[]> => {
    const vector = vectors.get(text) as Float32Array;
    return scope.delivery.matches(
      await decidedSearch(scope, given[place], vector, (own) => Search.open(own, text, vector)),
    );
  };
  return pLimit(SEARCHES_AT_ONCE).map(texts, async (text, place) => {
    scope.call?.signal?.throwIfAborted();
    const found = typeof text === 'string' ? await orItemError(() => search(text, place)) : text;
    return Array.isArray(found) ? { matches: found, failure: undefined } : { matches: [], failure: toFailure(found) };
  });
}
