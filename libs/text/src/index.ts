export { collate, type CollatedTerm } from './collation';
export { findDifferences, type Difference } from './differences';
export type { Forest, Span, Word } from './forest';
export { isPlainlyNotEnglish } from './language';
export { isCanonical, normalise, pairKey, swap, type LabelledPair, type Pair } from './pair';
export { sentenceSpans } from './sentences';
export { unparsedForest } from './words';
export { wordingOf, type Wording } from './wording';
