import { isCanonical, swap, type Pair } from '@samesay/text';
import { shareParticulars } from './particulars';

export const SENSES = ['meaning', 'request'] as const;

/** `meaning` is strict. Under `request`, two reports of one problem match whatever their numbers, names and detail. */
export type Sense = (typeof SENSES)[number];

/** Two normalised texts, and the cosine of their sentence vectors. */
export interface Candidate extends Pair {
  cosine: number;
}

/** The least cosine at which a pair is worth verifying. */
export const CANDIDATE_FLOORS: Record<Sense, number> = { meaning: 0.7, request: 0.6 };

/** The least cosine that counts as a duplicate where nothing is verified. */
export const COSINE_THRESHOLDS: Record<Sense, number> = { meaning: 0.9, request: 0.85 };

/** The least probability that counts as a duplicate, given the pair model's own threshold. */
export function defaultThreshold(sense: Sense, modelThreshold: number): number {
  return sense === 'meaning' ? modelThreshold : 0.5;
}

/** What the pair model reads of a candidate. */
export function pairToRead(sense: Sense, { a, b }: Pair): Pair {
  const pair = isCanonical({ a, b }) ? { a, b } : swap({ a, b });
  return sense === 'meaning' ? pair : shareParticulars(pair);
}
