import { expect, it } from 'vitest';
import { spansDifferingFrom, spansOfPhrase } from './spans';

const marked = (find, text, other) => find(text, other).map(([start, end]) => text.slice(start, end));

it('takes a searched phrase as text, not as a pattern', () => {
  expect(marked(spansOfPhrase, 'Is C++ (or c++) safe?', 'c++')).toEqual(['C++', 'c++']);
  expect(marked(spansOfPhrase, 'a-b [x] \\', '-b [x] \\')).toEqual(['-b [x] \\']);
  expect(spansOfPhrase('anything', '')).toEqual([]);
});

it('marks what differs where it stands, and only new words where the texts are worded apart', () => {
  expect(spansDifferingFrom('Paid $150, owes $150 now', 'Paid $150, owes $1,450 now')).toEqual([[16, 20]]);
  expect(marked(spansDifferingFrom, 'Ana paid Bo today', 'Bo paid Ana today')).not.toEqual([]);
  expect(marked(spansDifferingFrom, 'Has not yet come, my card, Zoë', 'my card has come')).toEqual(['not yet', 'Zoë']);
});
