import type { Pair } from './pair';

const WORD: RegExp = /[\p{L}\p{M}]+/gu;
// Fewer may all be acronyms.
const LEAST_WORDS = 3;

const shouts = (text: string): boolean =>
  !/\p{Ll}/u.test(text) && (text.match(/\p{Lu}{2,}/gu)?.length ?? 0) >= LEAST_WORDS;

function inCaseOf(text: string, other: string): string {
  if (!shouts(text)) return text;
  const spellings = new Map(shouts(other) ? [] : other.match(WORD)?.map((word) => [word.toLowerCase(), word]));
  return text.replace(WORD, (word) => spellings.get(word.toLowerCase()) ?? word.toLowerCase());
}

/** A cased model cannot read a text that is all in capitals. Its words take the other text's case, or lower case. */
export function withoutShouting({ a, b }: Pair): Pair {
  return { a: inCaseOf(a, b), b: inCaseOf(b, a) };
}
