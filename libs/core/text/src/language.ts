// Tells text that an English model cannot read. A miss can give a false "same", and a false alarm a needless download.
import { isEnglishWord } from './dictionary';
import { diffSentences } from './diff/sentence-diff';
import { isCanonical, swap, type Pair } from './pair';

// Enough to tell, and it bounds the cost.
const SAMPLE_CHARACTERS = 400;
const SAMPLE_PAIRS = 100;
// In ASCII only, since a script without spaces would lose a whole sentence to one digit.
const ADDRESS_OR_CODE: RegExp = /[!-~]*(?:[@_/\\=\d(]|\w\.\w|--)[!-~]*/g;
const WORD: RegExp = /[\p{L}\p{M}]+/gu;
const OTHER_SCRIPT: RegExp = /[^\p{sc=Latin}\P{L}]/gu;
const LATIN: RegExp = /\p{sc=Latin}/gu;

const wordSet = (words: string): Set<string> => new Set(words.split(' '));

/** Frequent in English, and no common word of another language in its script. */
const ENGLISH_WORDS: Set<string> = wordSet(
  'the and that this these those with from what which who whom how why when where you your my our their they she it ' +
    'its his are were been does did has have would should could not cannot there about into than then if but some ' +
    'any get please after doesn didn isn won',
);

const FEWEST_LETTERS = 2;
const FEWEST_WORDS = 2;
/** One English word in this many settles it: a title that is quoted in a foreign text stays under that. */
const WORDS_PER_ENGLISH_WORD = 10;
// Chosen on bug reports' titles and keyword queries, against Finnish and Polish texts of up to four words.
const UNKNOWN_SHARE = 0.5;
/** How far the likeliest language's score, from 0 to 1, must lie above English's: with up to two unknown words, and with more. */
const LEADS = { few: 0.3, more: 0.1 };

const count = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;

/** The likeliest language by its letter sequences, as an ISO 639-1 code, and how far it is ahead of English. */
export async function likeliestLanguage(text: string): Promise<{ language: string; lead: number }> {
  const { eld } = await import('eld/extrasmall');
  const result = eld.detect(text);
  const scores = result.getScores();
  return { language: result.language, lead: (scores[result.language] ?? 0) - (scores.en ?? 0) };
}

/** Nearly all English is settled by its commonest words, so the dictionary and the detector load only for the rest. */
export async function isPlainlyNotEnglish(text: string): Promise<boolean> {
  const sample = text.slice(0, SAMPLE_CHARACTERS).replace(ADDRESS_OR_CODE, ' ');
  const words = (/\p{Ll}/u.test(sample) ? sample : sample.toLowerCase()).match(WORD) ?? [];
  const english = words.filter((word) => ENGLISH_WORDS.has(word.toLowerCase())).length;
  if (english > 0 && english * WORDS_PER_ENGLISH_WORD >= words.length) return false;
  if (count(sample, OTHER_SCRIPT) >= Math.max(count(sample, LATIN), FEWEST_LETTERS)) return true;

  // A name may come from anywhere, and a capital within a text marks one. Very short words are in every language.
  const common = words.filter((word, place) => word.length > 2 && !/\p{Lu}/u.test(word.slice(place === 0 ? 1 : 0)));
  const isUnknown = (word: string): boolean => word.length > 2 && !isEnglishWord(word);
  const unknown = common.filter(isUnknown);
  // One unknown word may be a name or a slip, and so may the first with its capital.
  if (words.filter(isUnknown).length < FEWEST_WORDS || unknown.every((word) => /^\p{Lu}/u.test(word))) return false;
  if (unknown.length < UNKNOWN_SHARE * common.length) return false;
  if (unknown.length === common.length && unknown.some((word) => /\P{ASCII}/u.test(word))) return true;
  return (await likeliestLanguage(words.join(' '))).lead > (unknown.length > FEWEST_WORDS ? LEADS.more : LEADS.few);
}

/** Two short texts tell more together than alone, and what differs may be foreign within an English template. */
export async function isForeignPair(given: Pair): Promise<boolean> {
  const pair = isCanonical(given) ? given : swap(given);
  const { hunks } = diffSentences(pair);
  const differing = (['a', 'b'] as const).flatMap((side) =>
    hunks.flatMap((hunk) =>
      hunk[side].filter(({ isCode }) => !isCode).map(({ start, end }) => pair[side].slice(start, end)),
    ),
  );
  for (const text of [pair.a, pair.b, differing.join('\n')]) if (await isPlainlyNotEnglish(text)) return true;
  return false;
}

/** By an even sample of the pairs. */
export async function isMostlyForeign(pairs: Pair[]): Promise<boolean> {
  const stride = Math.ceil(pairs.length / SAMPLE_PAIRS);
  const verdicts = await Promise.all(pairs.filter((_, index) => index % stride === 0).map(isForeignPair));
  return 2 * verdicts.filter(Boolean).length > verdicts.length;
}
