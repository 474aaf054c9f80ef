import { findDifferences, type Pair } from '@samesay/text';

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
