import { expect, it } from 'vitest';
import { alignWords } from './index';

const wordsOf = (...rows) => ({ shape: [rows.length, 4], data: Float32Array.from(rows.flat()) });

it("aligns the words that are each other's nearest, whatever part they all share", () => {
  const words = wordsOf([1, 0, 0, 50], [0, 1, 0, 50], [0, 0, 1, 50], [0, 1, 0, 50], [1, 0, 0, 50]);
  const before = words.data.slice();
  expect(alignWords(words, 3)).toEqual([
    { a: 0, b: 1, similarity: expect.closeTo(1, 4) },
    { a: 1, b: 0, similarity: expect.closeTo(1, 4) },
  ]);
  expect(words.data).toEqual(before);
});

it.each([0, 2])('aligns nothing when one text has no words', (countA) => {
  expect(alignWords(wordsOf([1, 0, 0, 0], [0, 1, 0, 0]), countA)).toEqual([]);
});
