import { describe, expect, it } from 'vitest';
import { normal, seededRandom, dot, unitLength } from '@samesay/math';
import { VectorIndex } from './vector-index';

const random = seededRandom(1);
const vectors = Array.from({ length: 1500 }, () => unitLength(Float32Array.from({ length: 24 }, () => normal(random))));

function indexOf(count: number) {
  const index = new VectorIndex();
  vectors.slice(0, count).forEach((vector, key) => index.add(key, vector));
  return index;
}

const keysOf = (neighbours: { key: number }[]) => neighbours.map(({ key }) => key);

const exactly = (query: Float32Array, keys: number[], count: number) =>
  keys.toSorted((x, y) => dot(query, vectors[y]) - dot(query, vectors[x])).slice(0, count);

describe.each([40, 1500])('an index of %i vectors', (size) => {
  const keys = [...Array(size).keys()];

  it('finds what a scan finds', () => {
    const index = indexOf(size);
    const found = vectors.slice(0, 40).flatMap((query) => {
      const wanted = exactly(query, keys, 5);
      return keysOf(index.search(query, 5)).filter((key) => wanted.includes(key));
    });
    expect(found.length / 200).toBeGreaterThanOrEqual(0.98);
  });

  it('fills the count under a filter that accepts few', () => {
    const accept = (key: number) => key % Math.floor(size / 4) === 1;
    expect(keysOf(indexOf(size).search(vectors[0], 3, { accept }))).toEqual(
      exactly(vectors[0], keys.filter(accept), 3),
    );
  });

  it('stops at the floor', () => {
    expect(keysOf(indexOf(size).search(vectors[7], 5, { floor: 0.95 }))).toEqual([7]);
  });

  it('forgets what is removed or replaced', () => {
    const index = indexOf(size);
    index.remove(3);
    index.add(4, vectors[3]);
    expect(index.size).toBe(size - 1);
    expect(keysOf(index.search(vectors[3], 5, { floor: 0.95 }))).toEqual([4]);
    expect(index.search(vectors[4], 5, { floor: 0.95 })).toEqual([]);
    for (const key of keys) index.remove(key);
    index.add(9, vectors[9]);
    expect(keysOf(index.search(vectors[0], 5))).toEqual([9]);
  });
});
