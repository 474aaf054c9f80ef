// Sorts wrongly judged pairs by rule, after section 4.5 of the paper, whose authors sorted theirs by reading them.
import { findDifferences, unparsedForest, type Pair } from '@samesay/text';

export const ERROR_KINDS = [
  'the same words in another order',
  'inclusion: one text says more',
  'a negation differs',
  'a number or a date differs',
  'a name differs, as with co-reference',
  'other',
] as const;

/** One text includes the other if it has this share of the other's words, and this many more of its own. */
const INCLUSION: Record<'share' | 'extraWords', number> = { share: 0.75, extraWords: 4 };

const wordsOf = (text: string): string[] =>
  unparsedForest(text.toLowerCase()).words.flatMap(({ text: word }) => (/[\p{L}\p{N}]/u.test(word) ? [word] : []));

/** The first of `ERROR_KINDS` that fits. */
export function errorKind({ a, b }: Pair): (typeof ERROR_KINDS)[number] {
  const [shorter, longer] = [wordsOf(a), wordsOf(b)].sort((x, y) => x.length - y.length);
  const shared = shorter.filter((word) => longer.includes(word)).length;
  const differing = new Set(findDifferences(a, b).map(({ kind }) => kind));
  const fits = [
    String(shorter.toSorted()) === String(longer.toSorted()) && String(shorter) !== String(longer),
    shared >= INCLUSION.share * shorter.length && longer.length - shorter.length >= INCLUSION.extraWords,
    differing.has('negation'),
    differing.has('number') || differing.has('date'),
    differing.has('name'),
    true,
  ];
  return ERROR_KINDS[fits.indexOf(true)];
}
