// Two texts word by word, for a person to read. The web page runs this too.
import type { Pair } from '../pair';
import { matchesIn, spanOver, type Span } from '../span';
import { gapsBetween, type Stretch } from './gaps';

export interface Term extends Span {
  text: string;
  key: string;
}

const UNSPACED = '\\p{Script=Han}\\p{Script=Hiragana}\\p{Script=Katakana}\\p{Script=Thai}';
const EDGE = `[^\\s${UNSPACED}.,;:!?"'“”‘’()[\\]]`;
// Punctuation within a word stays there, so that "$1,450" and "v2.1" are one each.
const TERM: RegExp = new RegExp(`${EDGE}(?:[^\\s${UNSPACED}]*${EDGE})?|\\S\\p{M}*`, 'gu');

/** Words and punctuation marks. The capital that starts a word is no difference, but that of "-D" or "MB" is. */
export function termsOf(text: string): Term[] {
  const keyOf = (word: string): string => (/^\p{Lu}[\p{Ll}'’]+$/u.test(word) ? word.toLowerCase() : word);
  return matchesIn(text, TERM).map((term) => ({ ...term, key: keyOf(term.text).replaceAll('’', "'") }));
}

/**
 * Where the texts differ, in order. Where one has nothing, its span is empty and lies before its next word.
 * Words within `changed` count as different, even if the other text has them too.
 */
export function changesBetween(pair: Pair, changed?: Record<keyof Pair, Span[]>): Stretch[] {
  const [a, b] = (['a', 'b'] as const).map((side) =>
    termsOf(pair[side]).map((term) =>
      changed?.[side].some(({ start, end }) => start < term.end && term.start < end)
        ? { ...term, key: ` ${side}` }
        : term,
    ),
  );
  const spanIn = (text: string, terms: Term[], range: Span): Span => {
    const start = terms[range.start]?.start ?? text.length;
    return range.start === range.end ? { start, end: start } : spanOver(terms, range);
  };
  return gapsBetween(a, b).map((gap) => ({ a: spanIn(pair.a, a, gap.a), b: spanIn(pair.b, b, gap.b) }));
}
