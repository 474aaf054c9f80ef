import { changesBetween } from '@samesay/text';

export type Span = [start: number, end: number];

const WORD: RegExp = /[\p{L}\p{M}\p{N}]+(?:['’]\p{L}+)?/gu;

const literal = (phrase: string): string => phrase.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');

function spansOf(matches: Iterable<RegExpMatchArray>): Span[] {
  return [...matches].map(({ index = 0, 0: { length } }) => [index, index + length]);
}

/** Wherever the phrase is, in any case. */
export function spansOfPhrase(text: string, phrase: string): Span[] {
  return phrase ? spansOf(text.matchAll(new RegExp(literal(phrase), 'giu'))) : [];
}

/** The runs of words that the other text lacks. */
function spansNotIn(text: string, other: string): Span[] {
  const known = new Set(other.toLowerCase().match(WORD));
  const runs: Span[] = [];
  for (const [start, end] of spansOf([...text.matchAll(WORD)].filter(([word]) => !known.has(word.toLowerCase())))) {
    const last = runs.at(-1);
    if (last && text.slice(last[1], start) === ' ') last[1] = end;
    else runs.push([start, end]);
  }
  return runs;
}

/** Where the text differs from another. If they are worded apart, a diff would mark nearly all, so only new words are. */
export function spansDifferingFrom(text: string, other: string): Span[] {
  const changed = changesBetween({ a: text, b: other })
    .map(({ a }): Span => [a.start, a.end])
    .filter(([start, end]) => end > start);
  const isClose = 2 * changed.reduce((sum, [start, end]) => sum + end - start, 0) <= text.length;
  const unknown = isClose ? [] : spansNotIn(text, other);
  return unknown.length > 0 ? unknown : changed;
}
