// Finds two things that have changed places between two texts.
import { spanOver, termsOf, type Pair, type Span, type Word } from '@samesay/text';
import type { TreeEvidence } from './verdict';

export interface Swap {
  /** Where the two are in each text, in its order. */
  a: [Span, Span];
  b: [Span, Span];
  /** Such as "Who sued whom", if the trees show that one does something to the other. */
  question?: string;
}

// The search takes the cube of the words.
const MOST_WORDS = 40;

const tailOf = (label: string): string => label.split(':')[0];

function dependents(words: Word[], head: number, ...labels: string[]): Word[] {
  return words.filter((word) => word.head === head && labels.includes(word.label));
}

/** The same for "Ana paid Bo" and "Bo was paid by Ana". */
function roleOf(words: Word[], index: number): string {
  const { label } = words[index];
  const preposition = dependents(words, index, 'case')[0]?.text.toLowerCase();
  const isPassive = dependents(words, words[index].head, 'aux:pass').length > 0;
  if (label === 'nsubj' || (tailOf(label) === 'obl' && preposition === 'by' && isPassive)) return 'doer';
  if (label === 'obj' || label === 'iobj' || label === 'nsubj:pass') return 'receiver';
  return preposition ?? tailOf(label);
}

/** A noun with the words that name it, as in "New York" or "old landlord". */
function phraseAt(words: Word[], index: number): Span {
  const parts = [words[index], ...dependents(words, index, 'compound', 'flat', 'amod', 'nummod')];
  return spanOver(parts.sort((x, y) => x.start - y.start));
}

/** With the verb as the text has it. */
function questionIn(words: Word[], one: number, other: number): string | undefined {
  const [doer, receiver] = roleOf(words, one) === 'doer' ? [one, other] : [other, one];
  const verb = words[doer].head;
  if (roleOf(words, doer) !== 'doer' || words[receiver].head !== verb || !words[verb].tag.startsWith('V')) return;
  const parts = [words[verb], ...dependents(words, verb, 'aux', 'aux:pass', 'compound:prt')];
  const phrase = parts.sort((x, y) => x.start - y.start).map(({ text }) => text.toLowerCase());
  const hasObject = dependents(words, verb, 'obj').some((word) => word !== words[receiver]);
  if (words[doer].label !== 'nsubj') return `Who ${phrase.join(' ')} by whom`;
  const preposition = dependents(words, receiver, 'case').map(({ text }) => text.toLowerCase());
  const toWhom = preposition.length > 0 ? [...(hasObject ? ['what'] : []), ...preposition, 'whom'] : ['whom'];
  return ['Who', ...phrase, ...toWhom].join(' ');
}

/** Two aligned nouns, each of which has in one text the role that the other has in the other. */
function swapInTrees({ a, b, alignments }: TreeEvidence): Swap | undefined {
  const [inA, inB] = [a?.forest?.words ?? [], b?.forest?.words ?? []];
  const changed = alignments
    .filter((link) => /^(NN|PRP$)/.test(inA[link.a].tag))
    .map((link) => ({ ...link, from: roleOf(inA, link.a), to: roleOf(inB, link.b) }))
    .filter(({ from, to }) => from !== to);
  for (const one of changed) {
    const other = changed.find(({ from, to }) => from === one.to && to === one.from);
    if (!other) continue;
    const inOrder = (words: Word[], ...places: number[]): [Span, Span] =>
      places.sort((x, y) => x - y).map((place) => phraseAt(words, place)) as [Span, Span];
    const questions = [questionIn(inA, one.a, other.a), questionIn(inB, one.b, other.b)];
    const question = questions.find((asked) => asked && !asked.endsWith('by whom')) ?? questions[0];
    return { a: inOrder(inA, one.a, other.a), b: inOrder(inB, one.b, other.b), question };
  }
  return undefined;
}

/** The two shortest runs of words whose exchange turns one text into the other. It needs no trees. */
function swapInWords(pair: Pair): Swap | undefined {
  const [a, b] = [termsOf(pair.a), termsOf(pair.b)];
  const differing = [...a.keys()].filter((place) => a[place].key !== b[place]?.key);
  const [start, end] = [differing[0], differing[differing.length - 1] + 1];
  if (a.length !== b.length || differing.length === 0 || end - start > MOST_WORDS) return undefined;
  const keysOf = (terms: typeof a, from: number, to: number): string[] => terms.slice(from, to).map(({ key }) => key);
  for (let both = 2; both <= end - start; both++) {
    for (let first = 1, second = both - 1; second > 0; first++, second--) {
      const parts = [
        keysOf(a, end - second, end),
        keysOf(a, start + first, end - second),
        keysOf(a, start, start + first),
      ];
      if (parts.flat().join(' ') !== keysOf(b, start, end).join(' ')) continue;
      const ends = (terms: Span[], head: number, tail: number): [Span, Span] => [
        spanOver(terms, { start, end: start + head }),
        spanOver(terms, { start: end - tail, end }),
      ];
      return { a: ends(a, first, second), b: ends(b, second, first) };
    }
  }
  return undefined;
}

export function findSwap(pair: Pair, trees: TreeEvidence): Swap | undefined {
  const [byRoles, byWords] = [swapInTrees(trees), swapInWords(pair)];
  return byWords ? { ...byWords, question: byRoles?.question } : byRoles;
}
