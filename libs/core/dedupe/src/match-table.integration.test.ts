import { expect, it } from 'vitest';
import { openMatching, rowsOf } from '@samesay/testing/matching';

const { match, dedupe } = await openMatching();

const TRAIN = [
  { id: 'a', team: 'web', text: 'How can I reset my password?' },
  { id: 'b', team: 'app', text: 'How do I reset my password?' },
  { id: 'c', team: 'web', text: 'Pump 3 failed.' },
  { id: 'd', team: 'web', text: '' },
];
const TEST = rowsOf('How do I reset my password?', 'Pump 4 failed.', '').map((row) => ({ ...row, team: 'web' }));

const idsOf = ({ rows }) => rows.map(({ matches }) => matches?.map(({ id }) => id));

it('finds the rows that leaked, the most probable first', async () => {
  const found = await match(TEST, TRAIN);
  expect(idsOf(found)).toEqual([['b', 'a'], [], undefined]);
  expect(found.rows[0]).toMatchObject({ ...TEST[0], probability: 1, matches: [{ text: TRAIN[1].text }, {}] });
  expect(found.rows[2].error).toContain('empty');
  expect(found.summary).toMatchObject({ rows: 3, matched: 1, errors: 1, againstRows: 4, againstErrors: 1 });
});

it('keeps to the top, to a column, and to the unmatched rows', async () => {
  expect(idsOf(await match(TEST, TRAIN, { topK: 1 }))[0]).toEqual(['b']);
  expect(idsOf(await match(TEST, TRAIN, { within: 'team' }))[0]).toEqual(['a']);
  expect((await match(TEST, TRAIN, { unmatchedOnly: true })).rows).toMatchObject(TEST.slice(1));
});

it('tells one pump from another when fast, by their numbers alone', async () => {
  const found = await match(TEST.slice(1, 2), TRAIN, { fast: true, threshold: 0.8 });
  expect(idsOf(found)).toEqual([[]]);
  expect(found.summary.verifications).toBe(0);
});

it.each(['meaning', 'request', 'passage'])('ranks every row at a threshold of 0, by the same %s', async (same) => {
  const [ids] = idsOf(await match(rowsOf('Knead the dough.'), TRAIN, { same, threshold: 0 }));
  expect(ids.toSorted()).toEqual(['a', 'b', 'c']);
});

it('shows the nearest miss, except in a file that is being cleared', async () => {
  const { rows } = await match(TEST, TRAIN);
  expect(rows.map(({ nearest }) => nearest?.id)).toEqual([undefined, 'c', undefined]);
  expect((await match(TEST, TRAIN, { unmatchedOnly: true })).rows[0]).not.toHaveProperty('nearest');
});

it('finds a passage in either direction, and says where', async () => {
  const questions = rowsOf('What is the capital of Peru?', 'How do I reset my password?', 'What is 15 times 4?');
  const answered = rowsOf(
    'Q: what is the capital of Peru A: Lima lies on the coast.',
    'I am new here. How can I reset my password? Open the settings.',
    'What is 16 times 4? It is 64.',
  );
  const passagesOf = ({ rows }) => rows.map(({ matches }) => matches.map(({ id, passage }) => [id, passage]));
  const places = (side) => [
    [[1, { in: side, start: 3, end: 30, text: 'what is the capital of Peru' }]],
    [[2, { in: side, start: 15, end: 43, text: 'How can I reset my password?' }]],
    [],
  ];
  expect(passagesOf(await match(answered, questions, { same: 'passage' }))).toEqual(places('row'));
  expect(passagesOf(await match(questions, answered, { same: 'passage' }))).toEqual(places('match'));
  await expect(dedupe(questions, { same: 'passage' })).rejects.toThrow('Use `samesay match`');
});
