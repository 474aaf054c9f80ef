import { compareEach, type Gateway } from '@samesay/handlers-gateway';
import { pairToRead, type Candidate, type Sense } from '@samesay/matching';
import type { CompareOptions, Outcome } from '@samesay/proto';
import type { Call } from '@samesay/service';

/**
 * An outcome for each candidate, in order. Its probability is that of a duplicate in the sense, and is held against
 * `defaultThreshold` or the caller's own: the verdict's `paraphrase` is about the texts that the pair model read.
 */
export async function verifyCandidates(
  gateway: Gateway,
  candidates: Candidate[],
  sense: Sense,
  options: CompareOptions,
  call?: Call,
): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  for await (const [, outcome] of compareEach(gateway, candidates, (pair) => pairToRead(sense, pair), options, call))
    outcomes.push(outcome);
  return outcomes;
}
