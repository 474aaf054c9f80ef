import type { Manifest } from '@samesay/model';
import type { Pair } from '@samesay/text';

export const SENSES = ['meaning', 'request', 'passage'] as const;

/**
 * `meaning` is strict. Under `request`, two reports of one problem match whatever their detail. Under `passage`, one
 * text is within the other.
 */
export type Sense = (typeof SENSES)[number];

/** Two texts, and the cosine of their sentence vectors. */
export interface Candidate extends Pair {
  cosine: number;
}

/** The least cosine at which the cascade is worth running. */
export const CANDIDATE_FLOOR = 0.65;

/** How many of a text's nearest are considered. */
export const CANDIDATE_COUNT = 3;

/** The least cosine that counts as a duplicate where nothing is verified. */
export const COSINE_THRESHOLDS: Record<Sense, number> = { meaning: 0.9, request: 0.82, passage: 0.9 };

/** The least probability that counts as a duplicate. */
export function defaultThreshold(sense: Sense, { threshold }: Manifest): number {
  return sense === 'request' ? 0.5 : threshold;
}

/** Whether pairs are scored by the model for requests, and not by the cascade or the cosine. */
export const weighsRequests = ({ sense, fast }: { sense: Sense; fast: boolean }): boolean =>
  sense === 'request' && !fast;
