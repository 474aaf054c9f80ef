import { gapsBetween } from '../diff/gaps';
import type { Diff, Hunk, Sentence } from '../diff/sentence-diff';
import { opposedWords } from '../negation';
import type { Pair } from '../pair';
import { spanOver, type Span } from '../span';
import { codeTokens } from './code';
import { opposedNames } from './names';
import { readTokens, type Reader } from './read-tokens';
import { matchLiterals } from './slots';
import { KINDS, type LiteralKind, type Token } from './token';

/** Two values in one slot, as they are written. One is empty where a text leaves the slot empty. */
export interface Conflict extends Pair {
  kind: LiteralKind;
}

export interface LoneLiteral extends Span {
  kind: LiteralKind;
  text: string;
}

/** What a model is to read in place of a span of `b`. */
export interface Respelling extends Span {
  text: string;
}

export interface Literals {
  conflicts: Conflict[];
  /** Those of each text that the other neither has nor contradicts. */
  lone: Record<keyof Pair, LoneLiteral[]>;
  /** They give `b` the spelling, and in a conflict the value, of `a`, so that only the wording is left to a model. */
  respellings: Respelling[];
}

const SIDES = ['a', 'b'] as const;
// More are not worth telling apart.
const FEW_CONFLICTS = 100;

function tokensOf(text: string, sentence: Sentence, reader: Reader): Token[] {
  const { start, end } = sentence;
  // A space stands for a wrapped line's break, so that a date or a unit is read across it.
  return (sentence.tokens ??= readTokens(text.slice(start, end).replace(/[\s\0]/g, ' '), reader).map((token) => ({
    ...token,
    start: start + token.start,
    end: start + token.end,
  })));
}

/** Where the lines of code part ways. */
function codeConflicts(pair: Pair, hunks: Hunk[]): Conflict[] {
  const code = SIDES.map((side) => hunks.flatMap((hunk) => hunk[side]).filter(({ isCode }) => isCode));
  const [a, b] = SIDES.map((side, index) => code[index].flatMap((line) => codeTokens(pair[side], line)));
  const written = (text: string, tokens: Span[], range: Span): string => {
    if (range.start === range.end) return '';
    const { start, end } = spanOver(tokens, range);
    return text.slice(start, end);
  };
  return gapsBetween(a, b).map((gap) => ({
    kind: 'code',
    a: written(pair.a, a, gap.a),
    b: written(pair.b, b, gap.b),
  }));
}

/** One changed digit can turn what reads as a date or a time into what does not, and then no two values face each other. */
function digitConflicts(pair: Pair, hunks: Hunk[]): Conflict[] {
  if (!/\d/.test(pair.a)) return [];
  const digitsOf = (words: string[]): string => [...words.join('').replace(/\D/g, '')].sort().join('');
  return hunks.flatMap((hunk): Conflict[] => {
    const [a, b] = SIDES.map((side) =>
      hunk[side].flatMap(({ start, end }) => pair[side].slice(start, end).split(/\s+/)),
    );
    const isOneShape =
      a.length === b.length && a.every((word, at) => word.replace(/\d/g, '0') === b[at].replace(/\d/g, '0'));
    const at = a.findIndex((word, place) => word !== b[place]);
    return isOneShape && digitsOf(a) !== digitsOf(b) ? [{ kind: 'number', a: a[at], b: b[at] }] : [];
  });
}

const kindOf = ({ family }: Pick<Token, 'family'>): LiteralKind => KINDS[family ?? 'name'];

/** Compares the values and symbols of the sentences that differ. */
export function compareLiterals(pair: Pair, { hunks, bothHaveCode }: Diff, reader: Reader): Literals {
  const [a, b] = SIDES.map((side) =>
    hunks.flatMap((hunk) => hunk[side]).flatMap((sentence) => tokensOf(pair[side], sentence, reader)),
  );
  const { conflicts: values, respelt, lone } = matchLiterals(a, b);
  const conflicts = reader.isEnglish ? [...values, ...opposedNames(a, b)] : values;
  const opposites = reader.isEnglish ? opposedWords(a, b) : [];
  const inProse = [...conflicts, ...opposites].map(([x, y], place): Conflict => ({
    kind: place < conflicts.length ? kindOf((x ?? y) as Token) : 'opposite',
    a: x?.text ?? '',
    b: y?.text ?? '',
  }));
  // Where only one text has lines of code, the other may quote them within its prose.
  const inCode = bothHaveCode ? codeConflicts(pair, hunks) : [];
  // A value that differs within code is a conflict of its own kind, which a model may have been taught to overlook.
  const isToldAlready = (found: Conflict): boolean =>
    inCode.length <= FEW_CONFLICTS &&
    found.a + found.b !== '' &&
    inProse.some((told) => told.a.includes(found.a) && told.b.includes(found.b));
  const found = [...inProse, ...inCode.filter((conflict) => !isToldAlready(conflict))];
  const [loneA, loneB] = lone.map((side) =>
    side.map(({ start, end, text, ...token }) => ({ start, end, text, kind: kindOf(token) })),
  );
  return {
    conflicts: found.length > 0 ? found : digitConflicts(pair, hunks),
    lone: { a: loneA, b: loneB },
    respellings: [...respelt, ...conflicts, ...opposites]
      .flatMap(([x, y]) => (x && y ? [{ start: y.start, end: y.end, text: x.text }] : []))
      .sort((x, y) => x.start - y.start),
  };
}

/** A span of `b` as a model is to read it. */
export function respell(b: string, { start, end }: Span, respellings: Respelling[]): string {
  let [read, at] = ['', start];
  for (const respelling of respellings.filter((span) => span.start >= start && span.end <= end)) {
    read += b.slice(at, respelling.start) + respelling.text;
    at = respelling.end;
  }
  return read + b.slice(at, end);
}
