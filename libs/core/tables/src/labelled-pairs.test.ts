import { expect, test } from 'vitest';
import { parseLabel } from './cell';
import { pairColumns } from './columns';
import { readLabelledPairs } from './labelled-pairs';
import { openTable } from './open-table';
import { saved } from './tables.fixture';

const pair = { a: 'How do I pay?', b: 'Where can I pay?', label: 1 };
const [a, b] = [pair.a, pair.b];
const labelled = (content, options) => readLabelledPairs(saved('pairs.txt', content), options);

test.each([
  ['MRPC', `Quality\t#1 ID\t#2 ID\t#1 String\t#2 String\n1\t7\t8\t${a}\t${b}`, {}],
  ['Quora', `id,qid1,qid2,question1,question2,is_duplicate\n0,1,2,${a},${b},1.0`, {}],
  ['Quora with no header', `1\t${a}\t${b}\t0`, {}],
  ['no header', `${a}\t${b}\tyes`, {}],
  ['loose names', ` Label , Text B ,TEXT_A\nTRUE,${b},${a}`, {}],
  ['the only two texts', `id,old,new,label\n7,${a},${b},1`, {}],
  ['chosen columns', `a,My Text,other,gold\nx,${b},${a},Yes`, { a: '3', b: 'mytext', label: 'GOLD' }],
  ['JSON', JSON.stringify({ sentence1: a, sentence2: b, label: true }), {}],
])('finds the columns: %s', async (_, content, options) => {
  expect((await labelled(content, options)).pairs).toMatchObject([pair]);
});

test.each([`first,second\n${a},${b}`, `${a},${b}`])('two columns need no option', async (content) => {
  const table = await openTable(saved('pairs.csv', content));
  expect([pairColumns(table), table.progress().total]).toEqual([{ a: 0, b: 1 }, 1]);
});

test.each([
  ['text,intent\nx,y', {}, '`a` and `b`'],
  ['a,b\nx,y', {}, '`label`'],
  ['a,b,paraphrase,probability\nx,y,true,0.9', {}, '`label`'],
  ['a,b,label,Label\nx,y,1,0', {}, 'Columns 3, 4'],
  ['a,b,label\nx,y,1', { a: 'nope' }, 'no column "nope"'],
  ['a,b,label\nx,y,1', { a: '2' }, 'both point to'],
  ['a,b,label\nx,y,maybe\nx,y,2\nx,y,maybe', {}, '"maybe" (lines 2, 4), "2" (line 3). Use 1 or 0'],
  ['a,b,label\n', {}, 'only a header'],
  ['a,b,label\nx,y,', {}, 'Line 2: The column "label" is empty.'],
])('refuses %j with the remedy', async (content, options, message) => {
  await expect(labelled(content, options)).rejects.toThrow(message);
});

test('skips unusable rows, with their lines and reasons', async () => {
  expect(await labelled('a,b,label\nx, ,1\nx,y,\nx,y,z,1\nx,y,no')).toMatchObject({
    pairs: [{ a: 'x', b: 'y', label: 0, line: 5 }],
    skipped: [
      { line: 2, reason: 'The column "b" is empty.' },
      { line: 3, reason: 'The column "label" is empty.' },
      { line: 4, reason: expect.stringContaining('4 cells') },
    ],
  });
});

test('parses a label of any usual form, and no other', () => {
  expect([1, '0.0', '1E+00', ' YES ', false, '', null].map(parseLabel)).toEqual([1, 0, 1, 1, 0, undefined, undefined]);
  expect(() => parseLabel(0.5)).toThrow('"0.5" is not a label');
});

test('takes paths, chats with their system prompts, and weights', async () => {
  const chat = [
    { role: 'system', content: 'Be brief.' },
    { role: 'user', content: 'Hi' },
  ];
  const path = saved('a.jsonl', JSON.stringify({ pair: [chat, 'Hello'], meta: { same: true }, sample_weight: 2 }));
  const { pairs } = await readLabelledPairs(path, { a: 'pair.0', b: 'pair.1', label: 'meta.same' });
  expect(pairs).toEqual([{ a: 'Be brief.\n\nHi', b: 'Hello', label: 1, line: 1, weight: 2 }]);
});
