// What the pair model reads of two requests. One may add detail that the other lacks, and that is no difference.
import { dot } from '@samesay/math';
import { isCanonical, matchesIn, sentenceSpans, spanOver, swap, indexTerms, type Pair, type Span } from '@samesay/text';
import type { Embed } from './details';

export interface Excerpt extends Pair {
  /** Of the text that the other covers better, the cosine of its least matched clause. Absent if each has one. */
  cover?: number;
  /** Among several clauses, that one and its counterpart. Those that agree would otherwise outweigh it. */
  weakest?: Pair;
}

const CLAUSE: RegExp = /\S.*?(?:[,;](?= )|[，；、]|(?= (?:since|because|although|though) )|$)/gs;
const LEAST_CLAUSE_TERMS = 3;
const SEVERAL_CLAUSES = 3;
const MOST_CLAUSES = 16;

/** A fragment of a word or two goes with its neighbour. */
export function clausesOf(text: string): Span[] {
  const isFragment = ({ start, end }: Span): boolean => indexTerms(text.slice(start, end)).length < LEAST_CLAUSE_TERMS;
  const clauses: Span[] = [];
  for (const sentence of sentenceSpans(text)) {
    for (const { start, end } of matchesIn(text.slice(sentence.start, sentence.end), CLAUSE, sentence.start)) {
      const last = clauses.at(-1);
      if (last && (isFragment(last) || isFragment({ start, end }))) last.end = end;
      else clauses.push({ start, end });
    }
  }
  return clauses;
}

/** The share of their terms that both texts have. */
export function termOverlap({ a, b }: Pair): number {
  const [inA, inB] = [new Set(indexTerms(a)), new Set(indexTerms(b))];
  const shared = [...inA].filter((term) => inB.has(term)).length;
  return shared / (inA.size + inB.size - shared || 1);
}

/** The texts without the sentences that both have. */
export function unshared({ a, b }: Pair): Pair {
  const [inA, inB] = [a, b].map((text) => new Set(sentenceSpans(text).map(({ start, end }) => text.slice(start, end))));
  const only = (own: Set<string>, other: Set<string>): string => [...own].filter((one) => !other.has(one)).join('\n');
  return { a: only(inA, inB), b: only(inB, inA) };
}

/** Each pair as the one text whole, and the stretch of the other that answers to it. */
export async function excerptsOf(pairs: Pair[], embed: Embed): Promise<Excerpt[]> {
  const cut = pairs.map((given) => {
    const { a, b } = isCanonical(given) ? given : swap(given);
    const sides = [a, b].map((text) => ({
      text,
      clauses: clausesOf(text).map((span) => ({ ...span, text: text.slice(span.start, span.end) })),
    }));
    const most = Math.max(...sides.map(({ clauses }) => clauses.length));
    return most > 1 && most <= MOST_CLAUSES ? sides : undefined;
  });
  const texts = [
    ...new Set(cut.flatMap((sides = []) => sides.flatMap(({ clauses }) => clauses.map(({ text }) => text)))),
  ];
  const vectors = new Map((await embed(texts)).map((vector, at) => [texts[at], vector]));
  const vectorOf = ({ text }: { text: string }): Float32Array => vectors.get(text) as Float32Array;

  return cut.map((sides, place) => {
    if (!sides) return pairs[place];
    const [first, second] = [sides, sides.toReversed()].map(([inner, outer]) => {
      const best = inner.clauses.map((clause) => {
        const cosines = outer.clauses.map((other) => dot(vectorOf(clause), vectorOf(other)));
        return { cosine: Math.max(...cosines), at: cosines.indexOf(Math.max(...cosines)) };
      });
      const places = best.map(({ at }) => at);
      const { start, end } = spanOver(outer.clauses, { start: Math.min(...places), end: Math.max(...places) + 1 });
      const stretch = outer.text.slice(start, end).replace(/[,;，；、]$/, '');
      const cover = Math.min(...best.map(({ cosine }) => cosine));
      const least = best.findIndex(({ cosine }) => cosine === cover);
      const weakest = { a: inner.clauses[least].text, b: outer.clauses[best[least].at].text };
      return { a: inner.text, b: stretch, cover, weakest: best.length >= SEVERAL_CLAUSES ? weakest : undefined };
    });
    return second.cover > first.cover ? second : first;
  });
}
