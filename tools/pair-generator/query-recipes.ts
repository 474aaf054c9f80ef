import type { Random } from '@samesay/math';
import { CHANGING_EDITS, reframe, reword } from './edits';
import { dataLines, hashOf, pick, splitOf, type Draft, type Recipes, type Split } from './recipe';

export interface Query {
  text: string;
  intent: string;
}

interface IndexedQuery extends Query {
  /** Its distinct content words, in order. */
  words: string[];
}

const NARROW_INTENTS: Set<string> = new Set(dataLines('narrow-intents.txt'));
const INTENT_FAMILIES: RegExp[] = dataLines('intent-families.txt').map((pattern) => new RegExp(pattern));
const STOP_WORDS: Set<string> = new Set(
  `a an the i me my you your it is are am be do does can could would will please tell know let like want need to of
  for on in at that this there s m d ve ll have has some any just hey hi get and with about if so`.split(/\s+/),
);
const COMMON_DETAILS: Set<string> = new Set(['city', 'highway', 'head', 'tail', 'last', 'born', 'birthday']);
const FROM_TO: RegExp = /\bfrom ((?:my |the )?\w+(?: \w+)?) to ((?:my |the )?\w+(?: account)?)(?=[.?!]?$| on | for )/;
const LONGEST_QUERY = 100;
const CANDIDATES = 60;
const LEAST_OVERLAP = 0.3;
const LEAST_USUAL_SHARE = 0.05;

export function keywords(text: string): string[] {
  return (text.toLowerCase().match(/[a-z0-9]+/g) ?? []).filter((word) => !STOP_WORDS.has(word));
}

function contentWords(text: string): string[] {
  return [...new Set(keywords(text).map((word) => word.replace(/(?<=...)s$/, '')))];
}

function indexBy(queries: IndexedQuery[], keysOf: (query: IndexedQuery) => string[]): Map<string, IndexedQuery[]> {
  const index = new Map<string, IndexedQuery[]>();
  for (const query of queries) {
    for (const key of keysOf(query)) {
      const members = index.get(key) ?? [];
      members.push(query);
      index.set(key, members);
    }
  }
  return index;
}

export function mayOverlap(one: string, other: string): boolean {
  return INTENT_FAMILIES.some((family) => family.test(one) && family.test(other));
}

function overlap(one: IndexedQuery, other: IndexedQuery): number {
  const shared = one.words.filter((word) => other.words.includes(word)).length;
  return shared / (one.words.length + other.words.length - shared);
}

/** A word that few of an intent's queries use is likely a detail that the others lack. */
function withoutDetails(queries: IndexedQuery[]): IndexedQuery[] {
  const byWord = indexBy(queries, (query) => query.words);
  const least = Math.max(2, queries.length * LEAST_USUAL_SHARE);
  const isUsual = (word: string): boolean => !COMMON_DETAILS.has(word) && (byWord.get(word)?.length ?? 0) >= least;
  return queries.filter((query) => query.words.every(isUsual));
}

function pairWithin(sets: IndexedQuery[][], kind: string, random: Random): Draft | undefined {
  const set = pick(sets, random);
  if (!set?.length) return undefined;
  const [a, b] = [pick(set, random).text, pick(set, random).text];
  return a === b ? undefined : { a, b, kind };
}

function reworded(text: string, random: Random): string {
  const framed = reframe(text, random) ?? text;
  return reword(framed, random) ?? framed;
}

export function queryRecipes(all: readonly Query[], split: Split): Recipes {
  const queries = all
    .map(({ text, intent }) => ({ text: text.trim().replace(/\s+/g, ' '), intent, words: contentWords(text) }))
    .filter(({ text, words }) => text.length <= LONGEST_QUERY && words.length >= 2)
    .filter(({ words }) => splitOf(hashOf(words.toSorted().join())) === split);
  if (queries.length === 0) return { 0: [], 1: [] };
  // CLINC150 files unrelated requests under "oos".
  const inScope = queries.filter(({ intent }) => intent !== 'oos');
  const byWord = indexBy(inScope, (query) => query.words);
  const narrow = [...indexBy(inScope, ({ intent }) => (NARROW_INTENTS.has(intent) ? [intent] : [])).values()].map(
    withoutDetails,
  );
  const narrowQueries = narrow.flat();
  const sameWords = [...indexBy(inScope, ({ intent, words }) => [`${intent} ${words}`]).values()].filter(
    (set) => set.length > 1,
  );
  const journeys = queries.map(({ text }) => text).filter((text) => FROM_TO.test(text));

  function otherRequest(query: IndexedQuery | undefined, random: Random): Draft | undefined {
    if (!query) return undefined;
    const candidates = Array.from({ length: CANDIDATES }, () =>
      pick(byWord.get(pick(query.words, random)) ?? [], random),
    )
      .filter((other) => other.intent !== query.intent)
      .map((other) => ({ other, share: overlap(query, other) }))
      .filter(({ other, share }) => share >= LEAST_OVERLAP && share < 1 && !mayOverlap(query.intent, other.intent))
      .sort((x, y) => y.share - x.share);
    return candidates[0] && { a: query.text, b: candidates[0].other.text, kind: 'other-request' };
  }

  function kept(random: Random): Draft | undefined {
    const { text } = pick(queries, random);
    const b = reworded(reworded(text, random), random);
    return b === text ? undefined : { a: text, b, kind: 'synonym' };
  }

  function changed(random: Random): Draft | undefined {
    const { text } = pick(queries, random);
    const [kind, edit] = pick(CHANGING_EDITS, random);
    const b = edit(text, random);
    return b === undefined ? undefined : { a: reworded(text, random), b, kind };
  }

  function journey(keepsMeaning: boolean, random: Random): Draft | undefined {
    const text = pick(journeys, random);
    const b = text?.replace(FROM_TO, keepsMeaning ? 'to $2 from $1' : pick(['from $2 to $1', 'to $1 from $2'], random));
    return b ? { a: reworded(text, random), b, kind: keepsMeaning ? 'clause-order' : 'direction' } : undefined;
  }

  return {
    1: [
      [2, (random) => journey(true, random)],
      [7, (random) => pairWithin(narrow, 'same-request', random)],
      [4, (random) => pairWithin(sameWords, 'same-words', random)],
      [8, kept],
    ],
    0: [
      [6, (random) => otherRequest(pick(inScope, random), random)],
      [3, (random) => otherRequest(pick(narrowQueries, random), random)],
      [10, changed],
      [3, (random) => journey(false, random)],
    ],
  };
}
