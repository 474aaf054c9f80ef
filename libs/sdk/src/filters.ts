import { MetadataFilter } from '@samesay/proto';
import { SamesayError } from '@samesay/system';
import type { Test, Value, Where } from './samesay';

/** A text is never read as a comparison, since it may come from someone whom the filter should confine. */
const COMPARISON: RegExp = /^\s*([<>!]=|[<>]\s*[-+.]?\d)/;

function filterOf(key: string, given: Where[string]): MetadataFilter {
  if (typeof given === 'string' && COMPARISON.test(given)) {
    const remedy = 'For a range, give an object such as { atLeast: 50 }. For this very text, put it in a list.';
    throw new SamesayError('invalid-input', `The argument options.where.${key} looks like a comparison. ${remedy}`);
  }
  const test = (typeof given === 'object' && !Array.isArray(given) ? given : { oneOf: [given].flat() }) as Test;
  const bounds = [test.atLeast, test.atMost, test.above, test.below].map((bound) =>
    bound instanceof Date ? bound.toISOString() : bound?.toString(),
  );
  const texts = (values: readonly Value[] = []): string[] => values.map(String);
  const [atLeast, atMost, above, below] = bounds;
  return MetadataFilter.create({
    key,
    oneOf: texts(test.oneOf),
    noneOf: texts(test.noneOf),
    atLeast,
    atMost,
    above,
    below,
  });
}

export function filtersOf(where: Where = {}): MetadataFilter[] {
  return Object.entries(where).map(([key, given]) => filterOf(key, given));
}
