import fc from 'fast-check';
import { expect, it } from 'vitest';
import { awkwardProse, withoutSpaces } from '@samesay/testing/prose';
import { sentenceSpans } from './sentences';

const sentencesOf = (text) => sentenceSpans(text).map(({ start, end }) => text.slice(start, end));

it.each([
  ['It rained. We left. Bo stayed.', ['It rained.', 'We left.', 'Bo stayed.']],
  ['  😀 Really?  Yes!\n', ['😀 Really?', 'Yes!']],
  ['Mr. Smith met Dr. J. R. Jones. They left.', ['Mr. Smith met Dr. J. R. Jones.', 'They left.']],
  ['It cost 3.14 in the U.S. Virgin Islands.', ['It cost 3.14 in the U.S. Virgin Islands.']],
  ['He joined NATO. She left.', ['He joined NATO.', 'She left.']],
  ['A line that was\r\nwrapped here.', ['A line that was\r\nwrapped here.']],
  ['A heading\nIts body.', ['A heading', 'Its body.']],
  ['a heading\n\nits body', ['a heading', 'its body']],
  ['雨だ。帰る。', ['雨だ。', '帰る。']],
  [' \n\t', []],
  [' No stop ', ['No stop']],
  ['Is it (really) 3,000?', ['Is it (really) 3,000?']],
  ['Why? Because', ['Why?', 'Because']],
])('splits %j', (text, sentences) => {
  expect(sentencesOf(text)).toEqual(sentences);
});

it('puts every character but the spaces in exactly one sentence', () => {
  fc.assert(
    fc.property(awkwardProse, (text) => {
      const sentences = sentencesOf(text);
      expect(withoutSpaces(sentences.join(''))).toBe(withoutSpaces(text));
      expect(sentences.filter((sentence) => sentence === '' || sentence !== sentence.trim())).toEqual([]);
    }),
    { seed: 1, numRuns: 200 },
  );
});
