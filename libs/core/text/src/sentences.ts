import type { Span } from './span';

const segmenter: Intl.Segmenter = new Intl.Segmenter('en', { granularity: 'sentence' });

// Unicode's rules end a sentence at "Mr. Smith" and "J. Smith", and at every line break.
const ABBREVIATION: RegExp =
  /(?:^|[\s(.])(?:\p{Lu}|Mrs?|Ms|Dr|Prof|St|Mt|Ft|Jr|Sr|Gen|Gov|Sen|Rep|Rev|Lt|Col|Sgt|Capt|vs|e\.g|i\.e)\s?\.$/u;
const LONGEST_ABBREVIATION = 8;
// Plain ASCII on one line, with a stop only at its end. Most texts are, and the segmenter is slow to start.
const ONE_SENTENCE: RegExp = /^(?! )[ "-\-/->@-~]+[.!?]?(?<! )$/;

function continuesInto(before: string, gap: string, next: string): boolean {
  if (/\n\s*\n/.test(gap)) return false;
  const wrappedLine = /[\r\n]/.test(gap) && !/[.!?]["')\]]*$/.test(before) && /^\p{Ll}/u.test(next);
  return wrappedLine || ABBREVIATION.test(before);
}

/** The text's sentences, without the spaces between them. Every other character is in exactly one. */
export function sentenceSpans(text: string): Span[] {
  if (ONE_SENTENCE.test(text)) return [{ start: 0, end: text.length }];
  const spans: Span[] = [];
  for (const { segment, index } of segmenter.segment(text)) {
    const sentence = segment.trim();
    if (sentence === '') continue;
    const start = index + segment.length - segment.trimStart().length;
    const end = start + sentence.length;
    const last = spans.at(-1);
    const tail = last && text.slice(Math.max(last.start, last.end - LONGEST_ABBREVIATION), last.end);
    if (last && tail && continuesInto(tail, text.slice(last.end, start), sentence)) last.end = end;
    else spans.push({ start, end });
  }
  return spans;
}
