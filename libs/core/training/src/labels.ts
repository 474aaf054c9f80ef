import { SamesayError } from '@samesay/system';
import { isCanonical, normalise, pairKey, swap, type LabelledPair } from '@samesay/text';

/** `line` is where the pair stands in the user's file, and `weight` is its `sample_weight` there. */
export type SourcedPair = LabelledPair & { line?: number; weight?: number };

const LEAST_OF_EACH_CLASS = 5;
const CONFLICTS_SHOWN = 3;

export function hasBothClasses(pairs: LabelledPair[]): boolean {
  return pairs.some(({ label }) => label === 0) && pairs.some(({ label }) => label === 1);
}

/** `what` names the pairs in errors, such as "tickets.csv". */
export function checkLabels(pairs: LabelledPair[], what: string, least: number): void {
  const positives = pairs.filter(({ label }) => label === 1).length;
  if (pairs.length > 0 && !hasBothClasses(pairs)) {
    throw new SamesayError(
      'invalid-input',
      `${what} has one class only: every pair is labelled ${pairs[0].label}. Add pairs that ${positives ? 'do not say' : 'say'} the same thing.`,
    );
  }
  if (pairs.length < least || Math.min(positives, pairs.length - positives) < LEAST_OF_EACH_CLASS) {
    throw new SamesayError(
      'invalid-input',
      `${what} has too few rows: ${pairs.length} usable pairs, ${positives} of them paraphrases. ` +
        `Label at least ${least}, with ${LEAST_OF_EACH_CLASS} of each class.`,
    );
  }
}

/** Normalises the texts and keeps one row of each pair, in either order. `dropped` counts the pairs labelled both ways. */
export function distinctPairs(
  pairs: SourcedPair[],
  what: string,
  conflicts: 'refuse' | 'drop',
): { pairs: SourcedPair[]; dropped: number } {
  const rowsOfPair = new Map<string, SourcedPair[]>();
  for (const given of pairs) {
    const pair = { ...given, a: normalise(given.a), b: normalise(given.b) };
    const key = pairKey(isCanonical(pair) ? pair : swap(pair));
    const rows = rowsOfPair.get(key) ?? [];
    rows.push(pair);
    rowsOfPair.set(key, rows);
  }
  const conflicting = [...rowsOfPair.values()].filter(hasBothClasses);
  if (conflicting.length > 0 && conflicts === 'refuse') {
    const lines = conflicting
      .slice(0, CONFLICTS_SHOWN)
      .map((rows) =>
        [1, 0].map((label) => `line ${rows.find((row) => row.label === label)?.line} says ${label}`).join(', '),
      );
    throw new SamesayError(
      'invalid-input',
      `${what} gives conflicting labels to ${conflicting.length} ${conflicting.length === 1 ? 'pair' : 'pairs'} (${lines.join('; ')}). ` +
        'Correct them, or leave them out with `conflicts` drop.',
    );
  }
  return {
    pairs: [...rowsOfPair.values()].filter((rows) => !hasBothClasses(rows)).map(([first]) => first),
    dropped: conflicting.length,
  };
}
