import { likeliestLanguage } from './language';
import type { Token } from './literals/token';
import type { Pair } from './pair';
import { wholeWords } from './values';
import { withoutMatches, wordsOf } from './wording';

const NOT: string = `(?:do|does|did|is|are|was|were|has|have|had|ca|wo|ai|sha|could|would|should|must|need)n['’]?t|cannot|not(?! only)`;
const ENGLISH_WORDS: string = `${NOT}|never|no(?!\\.? ?\\d)|none|nobody|nothing|nowhere|neither|without|unable|fail(?:s|ed)? to`;
const NEGATION: RegExp = wholeWords(ENGLISH_WORDS);
const SPELLING_OF_NOT: RegExp = new RegExp(`^(?:${NOT})$`, 'i');

// Only explanations use these. None is a common word with another sense in one of the other languages.
const OTHER_WORDS: string = [
  'não nunca jamais nem nenhuma? ninguém nada sem nadie ningun[ao] ningún jamás tampoco',
  'pas aucune? rien sans non nessun[ao]? niente senza nu niciodată',
  'nicht nichts nie niemals kein(?:e[mnrs]?)? ohne niet geen nooit zonder inte ikke aldrig aldri ei eivät',
  'nigdy bez není değil yok tidak bukan không не нет ни никогда без немає δεν όχι لا لم لن ليس לא אין नहीं',
]
  .join(' ')
  .replaceAll(' ', '|');
const WITHOUT_SPACES = '没有|沒有|[不没沒未无無]|ません|なかった|ない|ไม่|[않못없]';

/** The words that negate in a pair of any language. "No" is one in English and Spanish, and "in the" in Portuguese. */
export async function negationIn({ a, b }: Pair): Promise<RegExp> {
  const isPortuguese = (await likeliestLanguage(`${a} ${b}`)).language === 'pt';
  const words = isPortuguese ? OTHER_WORDS : `${OTHER_WORDS}|${ENGLISH_WORDS}`;
  return new RegExp(`${wholeWords(words).source}|${WITHOUT_SPACES}`, NEGATION.flags);
}

/** Each text's unmatched negations. Texts that negate equally often have none: "never came" is "did not come". */
export function unmatchedNegations(a: string, b: string, negation: RegExp = NEGATION): [string[], string[]] {
  let [inA, inB] = [a, b].map((text): string[] => text.match(negation) ?? []);
  if (inA.length === inB.length) return [[], []];
  const asWritten = (word: string): string => word.toLowerCase();
  const asMeant = (word: string): string => (SPELLING_OF_NOT.test(word) ? 'not' : asWritten(word));
  for (const keyOf of [asWritten, asMeant])
    [inA, inB] = [withoutMatches(inA, inB, keyOf), withoutMatches(inB, inA, keyOf)];
  return [inA, inB];
}

function countNegations(text: string): number {
  return text.match(NEGATION)?.length ?? 0;
}

// Opposites that English makes from one stem. They share most of their pieces, so a model takes them for synonyms.

/** A word with one of these affixes is the opposite of the same stem with the other. */
const AFFIXES: [string, string][] = [
  ['up', 'down'],
  ['on', 'off'],
  ['in', 'out'],
  ['over', 'under'],
  ['pre', 'post'],
  ['min', 'max'],
  ['in', 'ex'],
  ['im', 'ex'],
  ['in', 'de'],
  ['en', 'de'],
  ['a', 'de'],
  ['en', 'dis'],
  ...['un', 'dis', 'de', 'non'].map((negative): [string, string] => ['', negative]),
];
const SHORTEST_STEM = 3;
// A bare "de" negates only long stems: "deactivate", but not "depart" or "design".
const SHORTEST_AFTER_DE = 7;

const EXCHANGES: { own: string; opposite: string; shortest: number }[] = AFFIXES.flatMap(([one, other]) => {
  const shortest = one + other === 'de' ? SHORTEST_AFTER_DE : SHORTEST_STEM;
  return [
    { own: one, opposite: other, shortest },
    { own: other, opposite: one, shortest },
  ];
});

function oppositesOf(word: string): string[] {
  return EXCHANGES.filter(({ own, shortest }) => word.length - own.length >= shortest && word.startsWith(own)).map(
    ({ own, opposite }) => opposite + word.slice(own.length),
  );
}

/** How many words that only one text has face their opposite in the other. */
function countOpposites({ a, b }: Pair): number {
  const [inA, inB] = [a, b].map((text) => new Set(wordsOf(text)));
  const isOnlyInB = (word: string): boolean => inB.has(word) && !inA.has(word);
  return [...inA].filter((word) => !inB.has(word) && oppositesOf(word).some(isOnlyInB)).length;
}

/** How many more times one text negates than the other. An opposite counts as one, so "not locked" is "unlocked". */
export function unmatchedNegation(pair: Pair): number {
  return Math.abs(Math.abs(countNegations(pair.a) - countNegations(pair.b)) - countOpposites(pair));
}

/** Opposites beside the same word in two texts that negate equally often. */
export function opposedWords(a: Token[], b: Token[]): [Token, Token][] {
  const inA = new Set(a.map(({ key }) => key));
  const inB = new Map(b.map(({ key }, at) => [key, at]));
  const opposed = a.flatMap((word, i) =>
    (word.family || inB.has(word.key) ? [] : oppositesOf(word.key)).flatMap((opposite): [Token, Token][] => {
      const j = inB.get(opposite);
      if (j === undefined || inA.has(opposite) || b[j].family) return [];
      const sharesNeighbour = [-1, 1].some((step) => a[i + step] !== undefined && a[i + step].key === b[j + step]?.key);
      return sharesNeighbour ? [[word, b[j]]] : [];
    }),
  );
  const negations = (tokens: Token[]): number => countNegations(tokens.map(({ text }) => text).join(' '));
  if (opposed.length === 0 || negations(a) !== negations(b)) return [];
  return [...new Map(opposed.map((words) => [words[1], words])).values()];
}
