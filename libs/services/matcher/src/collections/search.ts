import pLimit from 'p-limit';
import { acceptText, type Comparer, type Encoder, type MeasuredPair, type PinnedModel } from '@samesay/compare';
import {
  Crowd,
  CROWD_COUNT,
  CROWD_FLOOR,
  forRanking,
  LinkRules,
  planMatching,
  readPairs,
  refusePassage,
  verifiedOf,
  type MatchingPlan,
  type PairReading,
  type Verified,
} from '@samesay/dedupe';
import { isEnglish } from '@samesay/model';
import type { LabelSet } from '@samesay/nats';
import { MatchingOptions, type EntryMatch, type SearchOptions, type SearchOutcome } from '@samesay/proto';
import { fromFailure, toFailure, type Call } from '@samesay/system';
import { isPlainlyNotEnglish, normalise, pairKey, type Pair } from '@samesay/text';
import { decidedSearch } from './decided-search';
import type { Delivery, StoredMatch } from './delivery';
import type { CandidateQuery, EntryIndex, NearEntry } from './entry-index';
import { ItemError, orItemError } from './input-checks';
import { scoreRequests, type ScoredEntry } from './request-search';
import type { Embed } from './sentence-vectors';

/** What the searches of one call share. */
export interface SearchScope extends MatchingPlan, CandidateQuery {
  topK: number;
  labels: LabelSet;
  embed: Embed;
  delivery: Delivery;
  encoder: Encoder;
  comparer: Comparer;
  call?: Call;
}

/** `b` is the text of the entry, and `a` that of the search. */
type Candidate = NearEntry & Pair;

export const SEARCHES_AT_ONCE: number = 16;
/** Rounding leaves the cosine of two equal texts a little off 1. */
const NEARLY_ONE: number = 0.99;

/** With the thresholds and defaults of `dedupe` and `match`, so that a collection agrees with a file. */
export async function planSearch(
  options: SearchOptions | undefined,
  topK: number,
  model: PinnedModel,
): Promise<MatchingPlan> {
  const plan = await planMatching(MatchingOptions.create(options), async () => model);
  refusePassage(plan.sense);
  return forRanking(plan, options?.candidates ? 0 : topK);
}

/** The search for one normalised text. Run again, it verifies only the candidates that are new to it. */
export class Search {
  private readonly readings: Map<string, PairReading> = new Map();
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

  /** It sees every entry that was there at this call. */
  async matchesIn(entries: EntryIndex): Promise<StoredMatch[]> {
    const { text, vector, scope } = this;
    const scored = await (scope.sense === 'request'
      ? scoreRequests(entries, { text, vector }, scope, (pairs) => this.read(pairs))
      : this.scoreMeanings(entries));
    return scored
      .filter(({ probability }) => probability >= scope.threshold)
      .sort((x, y) => y.probability - x.probability)
      .slice(0, scope.topK)
      .map(({ entry, probability, cosine }) => ({
        entry,
        probability,
        cosine: probability === 1 ? 1 : Math.min(cosine, 1),
        flags: this.readings.get(pairKey({ a: text, b: normalise(entry.text) }))?.verdict?.flags ?? [],
      }));
  }

  private async scoreMeanings(entries: EntryIndex): Promise<ScoredEntry[]> {
    const { rules } = this;
    const { candidates, crowd } = this.candidatesIn(entries);
    const differing = candidates.filter(({ a, b }) => a !== b);
    const scores = await rules.verify(differing, (pairs) => this.read(pairs));
    return [
      ...candidates.filter(({ a, b }) => a === b).map((equal) => ({ ...equal, probability: 1 })),
      ...differing.map((one, at) => ({
        ...one,
        probability: rules.asLink(scores[at], one.cosine, crowd.crowding(one.b)),
      })),
    ];
  }

  private candidatesIn(entries: EntryIndex): { candidates: Candidate[]; crowd: Crowd<Candidate> } {
    const { scope, rules } = this;
    const toCandidate = ({ entry, cosine }: NearEntry): Candidate => {
      const b = normalise(entry.text);
      return { entry, a: this.text, b, cosine: b === this.text ? 1 : Math.min(cosine, 1) };
    };
    const query = rules.weighsCrowding
      ? { ...scope, candidates: Math.max(scope.candidates, CROWD_COUNT), floor: Math.min(CROWD_FLOOR, scope.floor) }
      : { ...scope, floor: Math.min(scope.floor, NEARLY_ONE) };
    const nearest = entries.nearest(this.vector, query).map(toCandidate);
    const crowd = new Crowd(nearest, scope.candidates, (candidate) => rules.conflict(candidate));
    const sharing = rules.readsLiterals ? entries.sharingLiterals(this.text, this.vector, scope).map(toCandidate) : [];
    const found = [
      ...rules.candidatesAmong(crowd.compatible, (candidate) => rules.needsReading(candidate)),
      ...sharing.filter((candidate) => !rules.conflict(candidate)),
    ];
    const candidates = [...new Map(found.map((candidate) => [candidate.entry, candidate])).values()].filter(
      (candidate) => candidate.b === this.text || rules.upperBound(candidate.cosine) >= scope.threshold,
    );
    return { candidates, crowd };
  }

  private async read(pairs: MeasuredPair[]): Promise<Verified[]> {
    const distinct = new Map(pairs.map(({ a, b, cosine }) => [pairKey({ a, b }), { a, b, cosine }]));
    const fresh = [...distinct].filter(([key]) => !this.readings.has(key));
    const asked = fresh.map(([, pair]) => pair);
    for (const [at, reading] of (asked.length > 0
      ? await readPairs(this.scope, asked, this.scope, this.scope.call)
      : []
    ).entries()) {
      // To pass over a candidate that could not be read would be to call it different.
      if (reading.failure) throw new ItemError(fromFailure(reading.failure).kind, reading.failure.message);
      this.readings.set(fresh[at][0], reading);
    }
    return pairs.map((pair) => verifiedOf(this.readings.get(pairKey(pair)) as PairReading));
  }
}

/** A text that cannot be searched for fails alone. */
export async function searchAll(given: string[], scope: SearchScope): Promise<SearchOutcome[]> {
  const accept = (text: string): string => acceptText(text, 'to search for');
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
