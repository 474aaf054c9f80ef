export { findDifferences, type Difference } from './differences';
export type { Forest, Span, Word } from './forest';
export { isCanonical, normalise, pairKey, swap, type LabelledPair, type Pair } from './pair';
export { sentenceSpans } from './sentences';
