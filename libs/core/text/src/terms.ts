import { matchesIn, type Span } from './span';

const UNSPACED = '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}ー';
const UNIT: RegExp = new RegExp(`[${UNSPACED}]|(?:(?![${UNSPACED}])[\\p{L}\\p{M}\\p{N}])+`, 'gu');
const WORD_OR_SYMBOL: RegExp = new RegExp(`\\d+(?:[.,]\\d+)+|${UNIT.source}|(?![\`^])[\\p{S}#%]`, 'gu');
const IS_UNSPACED: RegExp = new RegExp(`^[${UNSPACED}]`, 'u');

/** The words and symbols in lower case, without punctuation. In a script without spaces, each character is a word. */
export function wordSpans(text: string): (Span & { text: string })[] {
  return matchesIn(text, WORD_OR_SYMBOL).map((word) => ({ ...word, text: word.text.toLowerCase() }));
}

/** What a text is indexed by: its words in lower case or, in a script without spaces, each two characters in a row. */
export function indexTerms(text: string): string[] {
  const units = text.toLowerCase().match(UNIT) ?? [];
  if (!/\P{ASCII}/u.test(text)) return units;
  return units.map((unit, place) =>
    IS_UNSPACED.test(unit) && IS_UNSPACED.test(units[place + 1] ?? '') ? unit + units[place + 1] : unit,
  );
}

const STEM_LETTERS = 5;

/** A word's opening letters stand for its stem, in any language. */
export function stemOf(term: string): string {
  return term.slice(0, STEM_LETTERS);
}
