import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { readPreference } from './keep-rule';
import { openTextTable, readTextRows } from './text-table';

const root = mkdtempSync(join(tmpdir(), 'samesay-text-table-'));
afterAll(() => rmSync(root, { recursive: true }));

const RUN = { plan: { clean: false, sense: 'meaning' } };

function saved(content: string | object[], name = 'in.csv', folder = mkdtempSync(join(root, 'case-'))) {
  const path = join(folder, typeof content === 'string' ? name : 'in.jsonl');
  writeFileSync(path, typeof content === 'string' ? content : content.map((row) => JSON.stringify(row)).join('\n'));
  return path;
}

async function read(paths, choices = {}, options = {}) {
  const data = await openTextTable(paths, options, { columns: [], within: '', id: '', ...choices });
  const rows = await readTextRows(data, RUN, { partsByInstructions: true });
  const kept = async (keep) => [...rows.keys()].sort(await readPreference(keep, data.table, rows));
  return { ...data, rows, kept, ids: rows.map(({ id }) => id), texts: rows.map(({ written }) => written.trim()) };
}

it.each([
  ['jira.csv', 'WEB-7', true],
  ['jira-titles.csv', 'WEB-7', false],
  ['jira.json', 'WEB-7', true],
  ['zendesk.csv', '3', false],
  ['zendesk.jsonl', 3, true],
  ['github-cli.json', 7, true],
  ['github-api.json', 7, true],
  ['servicenow.csv', 'INC0010007', true],
  ['bugzilla.csv', '1707', false],
  ['bugzilla-fields.csv', '1707', false],
])('reads %s with no option', async (name, id, hasBody) => {
  const { ids, texts, kept } = await read(join(import.meta.dirname, '../samples', name));
  const text = `Export fails${hasBody ? '\n\nThe exported file is empty.' : ''}`;
  expect([ids[0], texts[0], texts[2]]).toEqual([id, text, text]);
  expect((await kept('max:created')).filter((row) => row !== 1)).toEqual([2, 0]);
});

it('takes a column for the id by its name only if it tells the rows apart', async () => {
  expect((await read(saved('doc_id,text\nx,One\ny,Two\n'))).ids).toEqual(['x', 'y']);
  expect((await read(saved('user_id,text\nx,One\nx,Two\n'))).ids).toEqual([1, 2]);
  expect((await read(saved('title,number\nOne,5\nTwo,5\n'))).ids).toEqual([1, 2]);
});

describe('dates', () => {
  const order = async (dates: string[], rule = 'min:seen') =>
    (await read(saved(dates.map((seen) => ({ text: 'x', seen }))))).kept(rule);

  it.each([
    ['13/01/2024', '01/02/2024'],
    ['01/13/2024', '2/1/24 9:00'],
    ['02.01.2024', '01.02.2024 10:00:00'],
    ['1/Mar/24 12:30 AM', '1/Mar/24 11:00 AM'],
    ['30/Sep/99 17:20', '01/Okt/21 08:00'],
    ['Sep 30, 2021 5:20 PM', '1 October 2021'],
    ['2021/09/30 17:20:00 +0200', '2021-09-30 09:00:00 PDT'],
    ['2021-09-30T17:20:00.25Z', '2021-09-30 17:20:00.5+00'],
  ])('%s is before %s', async (early, late) => {
    expect(await order([late, '', early])).toEqual([2, 0, 1]);
  });

  it('are not guessed where day and month could be either', async () => {
    const dates = ['03/04/2024', '04/03/2024'];
    await expect(order(dates)).rejects.toThrow(/Line 1 .* "03\/04\/2024".*:day-first or :month-first/);
    expect(await order(dates, 'min:seen:day-first')).toEqual([1, 0]);
    expect(await order(dates, 'min:seen:month-first')).toEqual([0, 1]);
    await expect(order(['13/01/2024', '01/13/2024'])).rejects.toThrow('though its dates are day-first');
    await expect(order(['31/02/2024'])).rejects.toThrow('no number or date');
  });
});

describe('nested data', () => {
  const turns = (system: string, ...said: unknown[]) =>
    [system, ...said].map((content, at) => ({ role: at === 0 ? 'system' : at % 2 ? 'user' : 'assistant', content }));
  const chats = [
    { title: 'New chat', meta: { key: 'a' }, messages: turns('Be brief.', 'Hi', 'Hello') },
    { title: 'New chat', meta: { key: 'b' }, messages: turns('Be brief.', [{ type: 'text', text: 'Why?' }], 'So.') },
    { title: 'New chat', meta: {}, messages: turns('Be rude.', 'Hi', 'Hello') },
  ];

  it('is compared by what was said, under one system prompt', async () => {
    const { texts, rows } = await read(saved(chats));
    expect(texts).toEqual(['Hi\n\nHello', 'Why?\n\nSo.', 'Hi\n\nHello']);
    expect(rows.map(({ scope }) => scope === rows[0].scope)).toEqual([true, true, false]);
  });

  it.each([
    [[{ messages: [{ role: ' System', content: 'x' }, { role: 'tool' }, { role: 'user', content: "It's late" }] }]],
    [[{ conversations: [{ from: 'human', value: "It's late" }] }, { conversations: [] }]],
    ['n,messages\n1,"[{""role"": ""user"", ""content"": ""It\'s late""}]"\n'],
    ["id,messages\n1,\"[{'role': 'user', 'content': \"\"It's late\"\", 'name': None}]\"\n"],
  ])('is a chat in %j', async (content) => {
    expect((await read(saved(content))).texts[0]).toBe("It's late");
  });

  it.each([
    [{ system: 'Be brief.' }, { system: 'Be rude.' }],
    [{ tools: [{ name: 'book' }] }, { tools: [{ name: 'cancel' }] }],
    [{ tools: [] }, { system_prompt: 'Be rude.' }],
  ])('keeps a chat with %j beside it from one with %j', async (first, second) => {
    const requests = [first, second, first].map((beside) => ({ ...beside, messages: turns('', 'Hi') }));
    for (const content of [requests, requests.map((text) => ({ text }))]) {
      const { rows } = await read(saved(content));
      expect(rows.map(({ scope }) => scope === rows[0].scope)).toEqual([true, false, true]);
    }
    expect((await read(saved([{ ...second, text: 'No chat' }]))).rows[0].scope).toBe('');
  });

  it("reads a turn's parts when they are JSON text, as in Parquet", async () => {
    const parts = [
      { type: 'text', text: 'What is it?' },
      { type: 'image_url', image_url: { url: 'a.png' } },
    ];
    const { texts } = await read(saved([parts, JSON.stringify(parts)].map((said) => ({ messages: turns('', said) }))));
    expect(texts[1]).toBe(texts[0]);
  });

  it('keeps apart chats about different pictures, and values that are no chat', async () => {
    const about = (url) => ({ messages: turns('', [{ type: 'image_url', image_url: { url } }, 'What is it?']) });
    expect(new Set((await read(saved(['a.png', 'b.png', 'a.png'].map(about)))).texts).size).toBe(2);
    const others = [
      { from: 'Oslo', to: 'Rome', value: 5 },
      { role: 'user', text: 'Signed in', host: 'db1' },
    ];
    expect((await read(saved(others.map((text) => ({ text }))))).texts).toEqual(
      others.map((one) => JSON.stringify(one)),
    );
  });

  it('is reached by a path, which some row must have', async () => {
    const { texts, ids } = await read(saved(chats), {
      columns: ['messages.1.content', 'messages[-1]'],
      id: 'meta.key',
    });
    expect([texts[1], ids]).toEqual(['Why?\n\nSo.', ['a', 'b', 'row 3']]);
    await expect(read(saved(chats), { within: 'meta.kye' })).rejects.toThrow('has a value at "meta.kye"');
  });
});

describe('several files', () => {
  const folder = join(root, 'shards');
  mkdirSync(folder);
  const shards = { 'part-10.csv': 'text;id\nThree;c\n', 'part-2.csv': 'id,text\na,One\nb,Two\n', 'part-3.csv': '' };
  for (const [name, content] of Object.entries({ ...shards, _SUCCESS: '', 'README.md': '# x' }))
    saved(content, name, folder);

  it('are one table, with columns matched by name', async () => {
    const { ids, texts, table } = await read(folder);
    expect([ids, texts, table.files?.length]).toEqual([['a', 'b', 'c'], ['One', 'Two', 'Three'], 2]);
    expect((await read([saved([{ text: 'Zero' }]), folder])).texts).toEqual(['Zero', 'One', 'Two', 'Three']);
  });

  it('may not hold one file twice', async () => {
    await expect(read([folder, join(folder, 'part-2.csv')])).rejects.toThrow('given twice');
  });
});
