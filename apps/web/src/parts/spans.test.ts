import { expect, it } from 'vitest';
import { spansNotIn, spansOfMention, spansOfPhrase } from './spans';

const marked = (find, text, other) => find(text, other).map(([start, end]) => text.slice(start, end));

it('takes a searched phrase as text, not as a pattern', () => {
  expect(marked(spansOfPhrase, 'Is C++ (or c++) safe?', 'c++')).toEqual(['C++', 'c++']);
  expect(marked(spansOfPhrase, 'a-b [x] \\', '-b [x] \\')).toEqual(['-b [x] \\']);
  expect(spansOfPhrase('anything', '')).toEqual([]);
});

it('marks a mention as a whole word where it can', () => {
  expect(spansOfMention('In 2023, pump 3', '3')).toEqual([[14, 15]]);
  expect(marked(spansOfMention, "It didn't", "n't")).toEqual(["n't"]);
});

it('marks runs of the words that the other text lacks', () => {
  expect(marked(spansNotIn, '😀 My card has not yet come, Zoë.', 'my card has come')).toEqual(['not yet', 'Zoë']);
});
