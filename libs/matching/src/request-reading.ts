import { sentenceSpans, type Pair } from '@samesay/text';
import { shareParticulars } from './particulars';

// A request comes early, and what follows it is detail.
const OPENING_SENTENCES: number = 3;

const sentencesOf = (text: string): string[] => sentenceSpans(text).map(({ start, end }) => text.slice(start, end));
const wordsOf = (text: string): Set<string> => new Set(text.toLowerCase().match(/[\p{L}\p{N}]+/gu));

/** The share of their words that both texts have. */
export function wordOverlap({ a, b }: Pair): number {
  const [inA, inB] = [wordsOf(a), wordsOf(b)];
  const shared = [...inA].filter((word) => inB.has(word)).length;
  return shared / (inA.size + inB.size - shared || 1);
}

/**
 * Where two requests would contradict each other: of the first sentences that only one of them has, the two most
 * alike in words, given the same particulars. If one text only adds to the other, this is a sentence and itself.
 */
export function closestDifference({ a, b }: Pair): Pair {
  const [inA, inB] = [sentencesOf(a), sentencesOf(b)];
  const opening = (own: string[], other: string[]): string[] =>
    own.filter((sentence) => !other.includes(sentence)).slice(0, OPENING_SENTENCES);
  const [onlyA, onlyB] = [opening(inA, inB), opening(inB, inA)];
  const pairs = onlyA
    .flatMap((first) => onlyB.map((second) => shareParticulars({ a: first, b: second })))
    .filter((pair) => pair.a !== pair.b);
  return pairs.sort((x, y) => wordOverlap(y) - wordOverlap(x)).at(0) ?? { a: inA[0] ?? a, b: inA[0] ?? a };
}
