import { expect, it } from 'vitest';
import { inPageWords } from './wording';

it.each([
  ['Pass `headerRow` 3, or `noHeader`.', 'Set “Header row” 3, or “No header”.'],
  ['If it is, pass its `encoding`, such as utf-16le.', 'If it is, set its “Encoding”, such as utf-16le.'],
  [
    'No column "pass `id`" or "5\\" `x`". Give `keep` a rule.',
    'No column "pass `id`" or "5\\" `x`". Give “keep” a rule.',
  ],
  ['There is no job "1". `samesay jobs list` shows the jobs.', 'There is no job "1".'],
])('respells the options of %s', (message, shown) => {
  expect(inPageWords(message)).toBe(shown);
});
