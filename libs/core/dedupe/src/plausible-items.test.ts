import { expect, it } from 'vitest';
import { normal, seededRandom, unitLength } from '@samesay/math';
import { plausibleItems } from './plausible-items';
import { runOf } from './search/search.fixture';

const PAIRS = 600;
const WORDS = 20;

/** The first texts come in pairs that have one vector, and share this many of their words. */
async function plausibleWith(sharedWords: number, size = 6000) {
  const random = seededRandom(1);
  const wordsOf = (length) => Array.from({ length }, () => Math.floor(random() * 36 ** 4).toString(36));
  const vectors = new Map<string, Float32Array>();
  while (vectors.size < size) {
    const [shared, vector] = [wordsOf(sharedWords), Float32Array.from({ length: 32 }, () => normal(random))];
    for (let copies = vectors.size < 2 * PAIRS ? 2 : 1; copies > 0; copies--)
      vectors.set([...shared, ...wordsOf(WORDS - sharedWords)].join(' '), unitLength(vector));
  }
  const items = [...vectors.keys()].map((text) => ({ text, scope: '' }));
  const embed = async (texts) => texts.map((text) => vectors.get(text));
  const found = await plausibleItems(items, embed, { ...runOf(), plan: { threshold: 0.9 } });
  return {
    paired: found.filter((item) => item < 2 * PAIRS).length,
    lone: found.filter((item) => item >= 2 * PAIRS).length,
  };
}

it('keeps the texts that share their words with another, and no others', async () => {
  expect(await plausibleWith(18)).toEqual({ paired: 2 * PAIRS, lone: 0 });
});

it('asks for fewer shared words in a file whose duplicates share few', async () => {
  const { paired, lone } = await plausibleWith(10);
  expect(paired / (2 * PAIRS)).toBeGreaterThan(0.85);
  expect(lone).toBeLessThan(50);
});

it('keeps every text of a small file', async () => {
  expect(await plausibleWith(0, 2000)).toEqual({ paired: 2 * PAIRS, lone: 800 });
});
