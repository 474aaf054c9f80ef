import fc from 'fast-check';
import { expect, it } from 'vitest';
import { dot, normal, seededRandom, unitLength } from '@samesay/math';
import { EXACT_ROWS } from './block-search';
import { nearestLinks } from './nearest-links';
import { runOf } from './search.fixture';

const vectorOf = (random, width) => unitLength(Float32Array.from({ length: width }, () => normal(random)));

it('finds the cosines that a scan finds, within each scope, at any size and count', async () => {
  const size = fc.integer({ min: 0, max: 150 });
  const search = fc.asyncProperty(size, size, fc.integer({ min: 1, max: 40 }), async (asking, held, count) => {
    const random = seededRandom(asking + held);
    const [queries, targets] = [asking, held].map((length) =>
      Array.from({ length }, () => ({ scope: random() < 0.9 ? 'most' : 'few', vector: vectorOf(random, 33) })),
    );
    const found = await nearestLinks(queries, targets, { count, floor: -Infinity }, runOf());
    const scanned = queries.map(({ scope, vector }, a) =>
      targets
        .flatMap((target, b) => (target.scope === scope ? [{ a, b, cosine: dot(vector, target.vector) }] : []))
        .sort((x, y) => y.cosine - x.cosine)
        .slice(0, count),
    );
    // Rounding may exchange two that are nearly as near.
    const nearly = ({ a, cosine }) => ({ a, b: expect.any(Number), cosine: expect.closeTo(cosine, 1.7) });
    expect(found).toEqual(scanned.map((links) => links.map(nearly)));
    for (const { a, b, cosine } of found.flat())
      expect([targets[b].scope, cosine]).toEqual([queries[a].scope, dot(queries[a].vector, targets[b].vector)]);
  });
  await fc.assert(search, { seed: 1, numRuns: 30 });
});

it('links no item to itself, and keeps only the nearest under the floor if asked', async () => {
  const random = seededRandom(1);
  const items = Array.from({ length: 100 }, () => ({ scope: '', vector: vectorOf(random, 64) }));
  items.push({ ...items[7] });
  const close = await nearestLinks(items, items, { count: 3, floor: 0.9 }, runOf());
  expect(close.flat().map(({ a, b }) => [a, b])).toEqual([
    [7, 100],
    [100, 7],
  ]);
  const kept = await nearestLinks(items, items, { count: 3, floor: 0.9, keepsNearest: true }, runOf());
  expect(kept.map(({ length }) => length)).toEqual(items.map(() => 1));
});

it('partitions a large search, still finds close pairs, and gives one answer however many blocks run at once', async () => {
  const random = seededRandom(2);
  const items = Array.from({ length: EXACT_ROWS / 2 + 1000 }, () => vectorOf(random, 32)).flatMap((vector) =>
    [vector, unitLength(vector.map((value) => value + 0.06 * normal(random)))].map((own) => ({
      scope: '',
      vector: own,
    })),
  );
  const [one, many] = [runOf(1), runOf(8)];
  const found = await nearestLinks(items, items, { count: 1, floor: 0.8 }, one);
  expect(found.filter(([link], a) => link?.b === (a ^ 1)).length / items.length).toBeGreaterThan(0.99);
  expect(one.products).toBeLessThan(0.6 * items.length ** 2);
  const again = await nearestLinks(items, items, { count: 1, floor: 0.8 }, many);
  expect(JSON.stringify(again) === JSON.stringify(found)).toBe(true);
});
