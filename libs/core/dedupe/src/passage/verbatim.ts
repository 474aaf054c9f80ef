import { pace } from '@samesay/system';
import { matchesIn, wordSpans, type Span } from '@samesay/text';
import { groupBy } from '../group-by';

/** One text within another, by their places in their lists. */
export interface Containment extends Span {
  inner: number;
  outer: number;
}

// A shorter text turns up by chance, so it counts only where it stands alone.
const LEAST_WORDS = 5;
const LEAST_BYTES = 20;
const STARTS_ALONE: RegExp = /(?:^|[\n\p{P}])[^\S\n]*$/u;
const ENDS_ALONE: RegExp = /^[^\S\n]*(?:$|[\r\n\p{P}])/u;
const NEARBY_CHARACTERS = 8;
// Between operands, or as a number's sign, these marks are no punctuation.
const OPERATOR: RegExp =
  /(?<=(?:[\d)]|(?<![\p{L}'’])[a-z]) ?)[-–*/^](?= ?[(-]?(?:\d|[a-z](?![\p{L}'’])))|(?<=[ (])[-–](?=\d)/giu;
const GOES_ON: RegExp = /^\d ?[-–−+*×/÷^] ?\(?\d/;

function wordsAndOperators(text: string): (Span & { text: string })[] {
  return [...wordSpans(text), ...matchesIn(text, OPERATOR)]
    .map((word) => ({ ...word, text: word.text.replace(/[–−]/, '-') }))
    .sort((x, y) => x.start - y.start);
}

/**
 * Every text of `inner` that a text of `outer` holds word for word, whatever the case, spacing and punctuation. A
 * formula must have the same operators, and end where it does in `inner`.
 */
export async function findVerbatim(inner: string[], outer: string[], signal?: AbortSignal): Promise<Containment[]> {
  const sought = inner.map((text) => wordsAndOperators(text).map((word) => word.text));
  const byOpening = groupBy(sought.keys(), (place) => sought[place].slice(0, LEAST_WORDS).join(' '));
  const found: Containment[] = [];
  for (const [place, text] of outer.entries()) {
    const words = wordsAndOperators(text);
    const seen = new Set<number>();
    for (const first of words.keys()) {
      let opening = '';
      for (const { text: word } of words.slice(first, first + LEAST_WORDS)) {
        opening = opening ? `${opening} ${word}` : word;
        for (const one of byOpening.get(opening) ?? []) {
          if (seen.has(one) || sought[one].some((its, at) => its !== words[first + at]?.text)) continue;
          const [{ start }, { end }] = [words[first], words[first + sought[one].length - 1]];
          const isLong = sought[one].length >= LEAST_WORDS && Buffer.byteLength(inner[one]) >= LEAST_BYTES;
          const isAlone =
            STARTS_ALONE.test(text.slice(Math.max(start - NEARBY_CHARACTERS, 0), start)) &&
            ENDS_ALONE.test(text.slice(end, end + NEARBY_CHARACTERS));
          if ((!isLong && !isAlone) || GOES_ON.test(text.slice(end - 1, end + NEARBY_CHARACTERS))) continue;
          seen.add(one);
          found.push({ inner: one, outer: place, start, end });
        }
      }
    }
    await pace(place, signal);
  }
  return found;
}
