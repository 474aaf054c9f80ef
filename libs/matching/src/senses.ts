import { sigmoid } from '@samesay/metrics';
import { isCanonical, swap, type Pair } from '@samesay/text';
import { withoutParticulars } from './particulars';
import { closestDifference, wordOverlap } from './request-reading';

export const SENSES = ['meaning', 'request'] as const;

/** `meaning` is strict. Under `request`, two reports of one problem match whatever their numbers, names and detail. */
export type Sense = (typeof SENSES)[number];

/** Two texts as `textToCompare` gives them, and the cosine of their sentence vectors. */
export interface Candidate extends Pair {
  cosine: number;
}

/** The least cosine at which a pair is worth verifying. */
export const CANDIDATE_FLOORS: Record<Sense, number> = { meaning: 0.7, request: 0.6 };

/** How many of a text's nearest are considered. */
export const CANDIDATE_COUNTS: Record<Sense, number> = { meaning: 3, request: 5 };

/** The least cosine that counts as a duplicate where nothing is verified. */
export const COSINE_THRESHOLDS: Record<Sense, number> = { meaning: 0.9, request: 0.85 };

/** The least probability that counts as a duplicate, given the pair model's own threshold. */
export function defaultThreshold(sense: Sense, modelThreshold: number): number {
  return sense === 'meaning' ? modelThreshold : 0.5;
}

/** What of a text is compared at all. */
export function textToCompare(sense: Sense, text: string): string {
  return sense === 'meaning' ? text : withoutParticulars(text);
}

/** What the pair model reads of a candidate. */
export function pairToRead(sense: Sense, { a, b }: Pair): Pair {
  const pair = { a, b };
  return sense === 'meaning' ? pair : closestDifference(isCanonical(pair) ? pair : swap(pair));
}

/** The probability of one request, from the cosine of the whole texts and the pair model's margin on what it read. */
export function requestProbability(cosine: number, read: Pair, margin: number): number {
  return sigmoid(20 * (cosine - 0.8) + wordOverlap(read) * Math.min(margin, 0));
}

/** The most that a pair with this cosine may score. One whose ceiling is under the threshold need not be verified. */
export function ceilingOf(sense: Sense, cosine: number): number {
  if (cosine < CANDIDATE_FLOORS[sense]) return 0;
  return sense === 'meaning' ? 1 : sigmoid(20 * (cosine - 0.8));
}
