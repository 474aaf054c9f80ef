// TF-IDF over a set of texts that may change, and a search by a text's rarest terms.
import { indexTerms, stemOf } from '@samesay/text';
import { hashOf } from '../hash';

/** At unit length, in the order of the terms' hashes. */
export interface TermVector {
  terms: Int32Array;
  weights: Float32Array;
}

const CAMEL_CASE: RegExp = /\b[A-Za-z]*[a-z][A-Z][A-Za-z]*/g;
// A few rows cannot show which words are common, so this many imagined ones hold a word the more often the shorter it is.
const IMAGINED_TEXTS = 50;
// A search stops after this many postings, so that its cost does not grow with the index.
const POSTINGS = 2000;
// Hashes this small are not boxed.
const HASH_BITS: number = 2 ** 30 - 1;

/** Each word and its stem, and the stems of the parts of a name such as getActivePage, by their hashes. */
function countTerms(text: string): Map<number, { count: number; bytes: number }> {
  const counts = new Map<number, { count: number; bytes: number }>();
  const add = (term: string, word: string): void => {
    const hash = hashOf(term) & HASH_BITS;
    const known = counts.get(hash);
    if (known) known.count++;
    else counts.set(hash, { count: 1, bytes: Buffer.byteLength(word) });
  };
  const words = indexTerms(text);
  const parts = (text.match(CAMEL_CASE) ?? []).flatMap((name) => indexTerms(name.replace(/[A-Z][a-z]/g, ' $&')));
  for (const word of words) add(word, word);
  for (const word of words.concat(parts)) add(`~${stemOf(word)}`, word);
  return counts;
}

export function termCosine(x: TermVector, y: TermVector): number {
  let sum = 0;
  for (let i = 0, j = 0; i < x.terms.length && j < y.terms.length;) {
    if (x.terms[i] === y.terms[j]) sum += x.weights[i++] * y.weights[j++];
    else if (x.terms[i] < y.terms[j]) i++;
    else j++;
  }
  return sum;
}

/** The share of the first vector's weight whose terms the second has at all. */
export function termShare(x: TermVector, y: TermVector): number {
  let sum = 0;
  for (let i = 0, j = 0; i < x.terms.length; i++) {
    while (y.terms[j] < x.terms[i]) j++;
    if (y.terms[j] === x.terms[i]) sum += x.weights[i] ** 2;
  }
  return sum;
}

/** Texts by whole-number keys. No answer depends on the order in which they came. */
export class TermIndex {
  private readonly holders: Map<number, number[]> = new Map();
  private readonly lengths: Map<number, number> = new Map();

  add(key: number, text: string): void {
    const counts = countTerms(text);
    this.lengths.set(key, Math.sqrt(counts.size));
    for (const term of counts.keys()) {
      const holders = this.holders.get(term);
      if (holders) holders.push(key);
      else this.holders.set(term, [key]);
    }
  }

  /** `text` is the one that was added under the key. */
  remove(key: number, text: string): void {
    this.lengths.delete(key);
    for (const term of countTerms(text).keys()) {
      const holders = this.holders.get(term) as number[];
      holders.splice(holders.indexOf(key), 1);
      if (holders.length === 0) this.holders.delete(term);
    }
  }

  weigh(text: string): TermVector {
    const counts = countTerms(text);
    const terms = Int32Array.from(counts.keys()).sort();
    const weights = new Float32Array(terms.length);
    let squares = 0;
    terms.forEach((term, at) => {
      const { count, bytes } = counts.get(term) as { count: number; bytes: number };
      const holders = (this.holders.get(term)?.length ?? 0) + 1 + IMAGINED_TEXTS / 2 ** bytes;
      weights[at] = (1 + Math.log(count)) * (1 + Math.log((this.lengths.size + 1 + IMAGINED_TEXTS) / holders));
      squares += weights[at] ** 2;
    });
    return { terms, weights: weights.map((weight) => weight / Math.sqrt(squares)) };
  }

  /** The keys of up to `count` accepted texts, those that share most of the query's rare terms first. */
  search({ terms, weights }: TermVector, count: number, accept: (key: number) => boolean): number[] {
    const rarestFirst = Array.from(terms, (term, at) => ({
      holders: this.holders.get(term) ?? [],
      weight: weights[at],
    }));
    rarestFirst.sort((x, y) => x.holders.length - y.holders.length);
    const scores = new Map<number, number>();
    let postings = 0;
    for (const { holders, weight } of rarestFirst) {
      postings += holders.length;
      if (postings > POSTINGS) break;
      const worth = weight * Math.log(1 + this.lengths.size / holders.length);
      for (const key of holders) scores.set(key, (scores.get(key) ?? 0) + worth);
    }
    const best: { key: number; score: number }[] = [];
    for (const [key, sum] of scores) {
      const score = sum / (this.lengths.get(key) as number);
      if (score < (best[count - 1]?.score ?? 0) || !accept(key)) continue;
      best.push({ key, score });
      best.sort((x, y) => y.score - x.score || x.key - y.key).splice(count);
    }
    return best.map(({ key }) => key);
  }
}
