// A collection's candidates under the sense `request`, scored as `match` scores those of a file.
import { asCompared, LinkRules, scoreShortlists, shortlistSize, type Read } from '@samesay/dedupe';
import { dot } from '@samesay/math';
import { SUREST } from '@samesay/model';
import { normalise } from '@samesay/text';
import type { EntryIndex, NearEntry } from './entry-index';
import type { SearchScope } from './search';

export type ScoredEntry = NearEntry & { probability: number };

export async function scoreRequests(
  entries: EntryIndex,
  query: { text: string; vector: Float32Array },
  scope: SearchScope,
  read: Read,
): Promise<ScoredEntry[]> {
  const corpus = await entries.reports.current();
  const wanted = { ...scope, candidates: shortlistSize(scope) + 1, floor: -Infinity };
  const found = [...entries.nearest(query.vector, wanted), ...entries.sharingTerms(corpus, query, wanted)];
  const near = [...new Map(found.map((one) => [one.entry, one])).values()];
  const given = [query, ...near.map(({ entry }) => ({ text: normalise(entry.text), vector: entry.vector }))];
  const embed = entries.reports.embedding(
    scope.embed,
    given.map(({ text, vector }) => [text, vector]),
  );
  const [own, ...compared] = (await asCompared(given, scope, embed)).map(({ text }) => text);
  const others = [...new Set(compared)].filter((text) => text !== own);

  const probabilities = new Map([[own, SUREST]]);
  if (scope.fast) {
    const rules = new LinkRules(scope);
    const [vector, ...vectors] = await embed([own, ...others]);
    const nearest = others
      .map((b, at) => ({ a: own, b, cosine: dot(vector, vectors[at]) }))
      .filter((pair) => pair.cosine >= scope.floor && !rules.conflict(pair))
      .sort((x, y) => y.cosine - x.cosine);
    const pairs = rules.candidatesAmong(nearest, (pair) => rules.needsReading(pair));
    for (const [at, score] of (await rules.verify(pairs, read)).entries()) probabilities.set(pairs[at].b, score);
  } else {
    const [report, ...reports] = await corpus.describe([own, ...others], embed);
    for (const { b, probability } of await scoreShortlists([{ report, others: reports }], scope, read))
      if (probability !== undefined) probabilities.set(others[b], probability);
  }
  return near.flatMap((one, at) => {
    const probability = given[at + 1].text === query.text ? 1 : probabilities.get(compared[at]);
    return probability === undefined ? [] : [{ ...one, probability }];
  });
}
