import { expect, it } from 'vitest';
import { textColumns } from './columns';

const tableOf = (...headings: string[]) => ({ name: 't.csv', format: 'csv' as const, columns: headings, headings });

it.each([
  [['id', 'Text ', 'subject', 'body'], [1]],
  [
    ['Description', 'id', 'Subject'],
    [2, 0],
  ],
  [['team', 'question'], [1]],
  [['id', 'complaint', 'category'], [1]],
])('finds the text among %j', (headings, columns) => {
  expect(textColumns(tableOf(...headings), '`column`')).toEqual(columns);
});

it.each([[['team', 'complaint']], [['text', 'TEXT']]])('asks which of %j holds the text', (headings) => {
  expect(() => textColumns(tableOf(...headings), '`column`')).toThrow('Name it with `column`');
});
