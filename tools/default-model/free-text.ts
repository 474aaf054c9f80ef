// Unlabelled pairs of text as people write it, for the teacher to judge. Every source is free for any use.
import { join } from 'node:path';
import { readCorpusQueries } from '@samesay/evaluation';
import { dot, seededRandom, shuffled, type Random } from '@samesay/math';
import { sentenceSpans, type LabelledPair, type Pair } from '@samesay/text';
import { readTsv, readTsvPairs } from '../benchmarks/scoring/pairs';
import { keywords, mayOverlap, type Query } from '../pair-generator/query-recipes';
import { pick } from '../pair-generator/recipe';

export interface MinedPair extends Pair {
  /** Log-odds to take from the teacher's margin. */
  doubt: number;
}

export type Embed = (texts: string[]) => Promise<Float32Array[]>;

const SEED = 1;
const COUNTS = { pool: 4000, queries: 1200, titles: 450, keywords: 500, verses: 400, shortened: 650 };
// The teacher is more lenient than samesay may be, above all with a dropped detail or a request of another intent.
const DOUBTS = { usual: 1, shortened: 3, otherIntent: 4 };
const LONGEST_QUERY = 90;
const LONGEST_SENTENCE = 150;
const LEAST_COSINE = 0.55;
// Mostly the nearest, since the farther ones are nearly all plain negatives.
const NEIGHBOUR_RANKS = [0, 0, 0, 1, 1, 2, 4];

async function neighbours(all: Query[], count: number, embed: Embed, random: Random): Promise<MinedPair[]> {
  const usable = all.filter(({ text, intent }) => text.length <= LONGEST_QUERY && intent !== 'oos');
  const pool = shuffled(usable, random).slice(0, COUNTS.pool);
  const vectors = await embed(pool.map(({ text }) => text.trim()));
  const pairs = new Map<string, MinedPair>();
  for (let own = 0; own < pool.length && pairs.size < count; own++) {
    const near = vectors
      .map((vector, place) => ({ place, cosine: dot(vector, vectors[own]) }))
      .filter(({ place, cosine }) => cosine >= LEAST_COSINE && pool[place].text !== pool[own].text)
      .sort((x, y) => y.cosine - x.cosine);
    const other = near[Math.min(pick(NEIGHBOUR_RANKS, random), near.length - 1)]?.place;
    if (other === undefined) continue;
    const [a, b] = [pool[own], pool[other]];
    const isApart = a.intent !== b.intent && !mayOverlap(a.intent, b.intent);
    pairs.set([own, other].sort().join(), {
      a: a.text.trim(),
      b: b.text.trim(),
      doubt: isApart ? DOUBTS.otherIntent : DOUBTS.usual,
    });
  }
  return [...pairs.values()];
}

/** One text as it would be typed into a search box, against itself or its neighbour. */
function asKeywords(pair: MinedPair, random: Random): MinedPair {
  const a = keywords(pair.a.replace(/n['’]t\b/gi, ' not')).join(' ');
  return random() < 0.3 ? { a, b: pair.a, doubt: DOUBTS.usual } : { ...pair, a };
}

/** A sentence of one translation against the one in its place, or the next, in the other. */
function alignedSentences({ a, b }: Pair, random: Random): MinedPair[] {
  const [inA, inB] = [a, b].map((text) => sentenceSpans(text).map(({ start, end }) => text.slice(start, end)));
  const pair = { a: inA[0], b: inB[random() < 0.8 ? 0 : 1], doubt: DOUBTS.usual };
  return [pair.a, pair.b].every((text) => text?.length <= LONGEST_SENTENCE) ? [pair] : [];
}

/** A sentence without one of its clauses, or without its last phrase. */
function shortened(text: string, random: Random): string {
  const clauses = text.replace(/ ?\.$/, '').split(/(?= ?, | (?:and|who|which|in|on|at|with|by|for|after|when) )/);
  if (clauses.length < 2) return text;
  return `${clauses.toSpliced(1 + Math.floor(random() * (clauses.length - 1)), 1).join('')}.`;
}

/** `sentences` are PAWS's training pairs. `from` holds the other corpora. */
export async function freeText(from: string, sentences: LabelledPair[], embed: Embed): Promise<MinedPair[]> {
  const random = seededRandom(SEED);
  const sample = <T>(items: T[], count: number): T[] => shuffled(items, random).slice(0, count);
  const titles = readTsv(join(from, 'bugs-seamonkey', 'reports.tsv')).map(({ title }) => ({ text: title, intent: '' }));
  const near = [
    ...(await neighbours(await readCorpusQueries('banking77', 'train', { from }), COUNTS.queries, embed, random)),
    ...(await neighbours(await readCorpusQueries('clinc150', 'all', { from }), COUNTS.queries, embed, random)),
    ...(await neighbours(titles, COUNTS.titles, embed, random)),
  ];
  const passages = readTsvPairs(join(from, 'bible-passages', 'train.tsv')).filter(({ label }) => label === 1);
  const paraphrases = sentences.filter(({ a, label }) => label === 1 && a.length <= LONGEST_SENTENCE);
  return [
    ...near,
    ...sample(near, COUNTS.keywords).map((pair) => asKeywords(pair, random)),
    ...sample(
      passages.flatMap((pair) => alignedSentences(pair, random)),
      COUNTS.verses,
    ),
    ...sample(paraphrases, COUNTS.shortened).map(({ a, b }) => ({
      a: random() < 0.4 ? shortened(a, random) : a,
      b: shortened(b, random),
      doubt: DOUBTS.shortened,
    })),
  ].filter(({ a, b }) => a !== '' && a !== b);
}
