import { expect, test } from 'vitest';
import { meets } from './expectation';

const answer = { verdict: { probability: 0.25, hash: 'abc', flags: [] }, heads: [1, -1], margin: 0 };

test.each([{ verdict: { probability: 0.25 } }, { verdict: { hash: null } }, { heads: [1, null] }, { margin: 0 }])(
  'accepts %j',
  (expected) => expect(meets(answer, expected)).toBe(true),
);

test.each([
  { verdict: { probability: 0.2500001 } },
  { verdict: { flags: null } },
  { margin: null },
  { heads: [1] },
  { heads: [-1, 1] },
  { absent: { part: 1 } },
])('refuses %j', (expected) => expect(meets(answer, expected)).toBe(false));
