// A search has both vectors of each pair that it wants judged, and the encoder need not make them again.
import type { Call } from '@samesay/system';
import { isCanonical, pairKey, swap, type Pair } from '@samesay/text';

/** `cosine` is that of the two texts' own sentence vectors. */
export interface MeasuredPair extends Pair {
  cosine?: number;
}

const known: WeakMap<Call, { modelHash: string; cosines: Map<string, number | undefined> }> = new WeakMap();

const keyOf = (pair: Pair): string => pairKey(isCanonical(pair) ? pair : swap(pair));

/** A call under which a comparer in this process knows these cosines for this model. */
export function withCosines(pairs: MeasuredPair[], modelHash: string, call?: Call): Call {
  const own: Call = { ...call };
  known.set(own, { modelHash, cosines: new Map(pairs.map((pair) => [keyOf(pair), pair.cosine])) });
  return own;
}

export function knownCosine(pair: Pair, modelHash: string, call?: Call): number | undefined {
  const own = call && known.get(call);
  return own?.modelHash === modelHash ? own.cosines.get(keyOf(pair)) : undefined;
}
