// A model is swayed by the part of a name that two texts share, and takes one rare first name for another.
import { isEnglishWord } from '../dictionary';
import type { Token } from './token';

const CAPITALISED: RegExp = /^\p{Lu}\p{Ll}+$/u;
// A shorter one may be a title, such as "Mrs" or "Gov".
const LEAST_LETTERS = 4;

/** Without the ending that makes a place an adjective. */
const stemOf = ({ key }: Token): string => key.replace(/(?<=a)n$/, '');

/** The parts of names that only this text has, by the part beside each and its side. */
function ownParts(tokens: Token[], others: Token[]): Map<string, Token> {
  const shared = new Set(others.map(({ key }) => key));
  const parts = new Map<string, Token>();
  for (const [at, token] of tokens.entries()) {
    if (token.family || shared.has(token.key) || token.text.length < LEAST_LETTERS || !CAPITALISED.test(token.text))
      continue;
    for (const step of [-1, 1]) {
      const beside = tokens[at + step];
      const gap = beside && Math.max(beside.start - token.end, token.start - beside.end);
      if (gap === 1 && CAPITALISED.test(beside.text)) parts.set(`${step} ${beside.key}`, token);
    }
  }
  return parts;
}

/** Two names that differ in one part. An ordinary word is no such part, since it may be a title or open a sentence. */
export function opposedNames(a: Token[], b: Token[]): [Token, Token][] {
  const inA = ownParts(a, b);
  const inB = inA.size > 0 ? ownParts(b, a) : inA;
  const opposed = [...inA].flatMap(([place, own]): [Token, Token][] => {
    const other = inB.get(place);
    if (!other || stemOf(own) === stemOf(other)) return [];
    return isEnglishWord(own.text) || isEnglishWord(other.text) ? [] : [[own, other]];
  });
  return [...new Map(opposed.map((names) => [names[1], names])).values()];
}
