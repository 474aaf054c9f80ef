import { findDifferences, type Pair } from '@samesay/text';

// An address, or a word of four characters or more with two digits in it, such as #48213 or INV-20-A.
const IDENTIFIER: RegExp =
  /(?<![\w#@.+-])(?:[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+|(?=(?:[#a-z-]{0,12}\d){2})#?\w[\w-]{2,40}\w)/gi;

/** The text without its order numbers, references and e-mail addresses, unless it has nothing else. */
export function withoutIdentifiers(text: string): string {
  const rest = text.replace(IDENTIFIER, '');
  return rest === text || !/\p{L}/u.test(rest) ? text : rest.replace(/ +(?=[ .,!?]|$)/g, '').trim();
}

function replaceWhole(text: string, mention: string, standIn: string): string {
  const literal = mention.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  return text.replace(new RegExp(`(?<![\\p{L}\\p{N}])${literal}(?![\\p{L}\\p{N}])`, 'gu'), () => standIn);
}

/** Gives `b` the numbers, dates and names of `a`, wherever each text has some of its own. */
export function shareParticulars({ a, b }: Pair): Pair {
  let shared = b;
  for (const { kind, onlyA, onlyB } of findDifferences(a, b)) {
    if (kind === 'negation' || onlyA.length === 0) continue;
    for (const [index, mention] of onlyB.entries()) shared = replaceWhole(shared, mention, onlyA[index % onlyA.length]);
  }
  return { a, b: shared };
}
