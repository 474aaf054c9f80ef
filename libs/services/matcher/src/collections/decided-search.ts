import { decidedText } from '@samesay/dedupe';
import { dot } from '@samesay/math';
import type { Searcher } from './delivery';
import type { AcceptedEntry } from './entry-bucket';
import type { SearchScope } from './search';

/**
 * The search that `open` makes, under the tenant's labels on the text as it was given. An entry that was called
 * different is never found, and one that was called the same always is, if it passes the filters.
 */
export async function decidedSearch(
  scope: SearchScope,
  given: string,
  vector: Float32Array,
  open: (scope: SearchScope) => Promise<Searcher>,
): Promise<Searcher> {
  const text = decidedText(given);
  // A label on two equal texts is about rows of a file.
  const labels = scope.labels.about(text).filter(({ a, b }) => a !== b);
  if (labels.length === 0) return open(scope);
  const isSame = new Map<string, boolean>();
  for (const { a, b, same } of labels) {
    const other = a === text ? b : a;
    isSame.set(other, same && isSame.get(other) !== false);
  }
  const decisionOn = (entry: AcceptedEntry): boolean | undefined => isSame.get(decidedText(entry.text));
  const search = await open({ ...scope, passes: (entry) => scope.passes(entry) && decisionOn(entry) === undefined });
  return {
    async matchesIn(entries) {
      const held = [...isSame.values()].includes(true) ? entries.all() : [];
      const accepted = held
        .filter((entry) => decisionOn(entry) && scope.passes(entry))
        .map((entry) => ({ entry, probability: 1, cosine: dot(vector, entry.vector), flags: [] }));
      const found = [...(await search.matchesIn(entries)), ...accepted];
      return found.sort((x, y) => y.probability - x.probability).slice(0, scope.topK);
    },
  };
}
