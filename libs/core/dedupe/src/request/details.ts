// Tells one customer's detail, such as an order's number, from what a report is about, such as an error's.
import { dot, sigmoid } from '@samesay/math';
import type { RequestModel } from '@samesay/model';
import { matchesIn, type Span } from '@samesay/text';

export type Embed = (texts: string[]) => Promise<Float32Array[]>;

/** A value or a name, with the words by which it is judged. */
export interface Mention extends Span {
  evidence: string;
}

// Past a text's opening, details only dilute it, and a log has hundreds.
const OPENING_CHARACTERS = 300;
const VALUE: RegExp = /(?<![\w.,:/@+-])[#$€£¥₹]?(?=[\w.,:/+-]{0,64}[\d@])\w(?:[\w.,:/@+-]{0,80}\w)?/g;
const NAME: RegExp = /(?<![\p{L}\p{N}./@_-])\p{Lu}\p{Ll}+(?: \p{Lu}\p{Ll}+){0,2}(?![\p{L}\p{N}_@(]|[./-]\w)/gu;
const BEFORE: RegExp = /(?:[^\s.!?。]{1,14} ?){0,2}$/u;
const AFTER: RegExp = /^ ?[\p{L}%]{0,12}/u;
const NEARBY_CHARACTERS = 30;

export function mentionsOf(text: string): Mention[] {
  const opening = text.slice(0, OPENING_CHARACTERS + NEARBY_CHARACTERS);
  const values = matchesIn(opening, VALUE).map(({ start, end, text: value }) => {
    const before = BEFORE.exec(opening.slice(Math.max(start - NEARBY_CHARACTERS, 0), start))?.[0];
    // Its digits tell nothing, and without them the rows of one template get one answer.
    return {
      start,
      end,
      evidence: `${before}${value}${AFTER.exec(opening.slice(end))?.[0]}`.replace(/\d/g, '1').trim(),
    };
  });
  const names = matchesIn(opening, NAME).flatMap(({ start, end, text: name }): Mention[] => {
    if (/[\p{L}\p{N},] $/u.test(opening.slice(0, start))) return [{ start, end, evidence: name }];
    // Any word has a capital at the start of a sentence, so it is judged apart: "Remove Ana Silva".
    const space = name.indexOf(' ');
    if (space < 0) return [];
    return [
      { start, end: start + space, evidence: name.slice(0, space) },
      { start: start + space + 1, end, evidence: name.slice(space + 1) },
    ];
  });
  return [...values, ...names].filter(({ end }) => end <= OPENING_CHARACTERS).sort((x, y) => x.start - y.start);
}

function without(text: string, details: Span[]): string {
  if (details.length === 0) return text;
  const rest = details
    .reduceRight((left, { start, end }) => left.slice(0, start) + left.slice(end), text)
    .replace(/ +(?=[ .,!?]|$)|^ +/gm, '')
    .trim();
  return /\p{L}/u.test(rest) ? rest : text;
}

/** The texts without what the model takes for details. A text that has nothing else keeps them. */
export async function withoutDetails(texts: string[], model: RequestModel['details'], embed: Embed): Promise<string[]> {
  if (!model) return texts;
  const mentions = texts.map(mentionsOf);
  const asked = [...new Set(mentions.flat().map(({ evidence }) => evidence))].sort();
  const weights = Float32Array.from(model.weights);
  const vectors = await embed(asked);
  const details = new Set(asked.filter((_, at) => sigmoid(dot(weights, vectors[at]) + model.bias) >= model.threshold));
  return texts.map((text, at) =>
    without(
      text,
      mentions[at].filter(({ evidence }) => details.has(evidence)),
    ),
  );
}
