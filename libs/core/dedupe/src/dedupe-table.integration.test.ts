import { appendFile, readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { seededRandom, shuffled } from '@samesay/math';
import { homePath } from '@samesay/system';
import { openMatching, rowsOf } from '@samesay/testing/matching';

const { dedupe, preview, direct, scratch } = await openMatching();

const RESET = ['How do I reset my password?', 'How can I reset my password?'];
const MIXED = rowsOf(...RESET, 'Pump 3 failed.', 'Pump 4 failed.', 'Knead the dough.', RESET[0]);

const UNGROUPED = { group: null, duplicate_of: null, probability: null, error: null };

const groupsOf = ({ rows }) => rows.map(({ group }) => group ?? undefined);
const byText = ({ rows }) => Object.fromEntries(rows.map(({ text, group }) => [text, group ?? undefined]));

describe('groups', () => {
  it('hold rewordings and copies, but not texts that differ in a number', async () => {
    const { rows, summary } = await dedupe(MIXED);
    expect(groupsOf({ rows })).toEqual([1, 1, undefined, undefined, undefined, 1]);
    expect(rows[0]).toEqual({ ...UNGROUPED, text: RESET[0], group: 1 });
    expect(rows[5]).toMatchObject({ duplicate_of: 1, probability: 1 });
    expect(summary).toMatchObject({ rows: 6, groups: 1, duplicates: 2, exactDuplicates: 1 });
    expect(summary.largestGroups).toMatchObject([{ rows: 3, examples: rowsOf(...RESET) }]);
    expect(summary.removedAt[0]).toEqual({ threshold: 0.5, duplicates: 2 });
    expect(summary.leastCertain).toMatchObject([{ probability: rows[1].probability }]);
  });

  it('do not join A and C through B, in any row order', async () => {
    const [a, b, c] = ['The app is slow.', 'The app is very slow.', 'The app is very, very slow.'];
    const verify = async (pairs) =>
      pairs.map((pair) => ({ probability: [pair.a, pair.b].includes(b) ? 0.9 : 0.1, flags: [] }));
    const found = [];
    for (const order of ['012', '021', '102', '120', '201', '210']) {
      const rows = rowsOf(...[...order].map((place) => [a, b, c][place]));
      found.push(byText(await dedupe(rows, { candidates: 1, restart: true, reader: { verify } })));
    }
    expect([found[0][b], [found[0][a], found[0][c]].sort()]).toEqual([1, [1, undefined]]);
    for (const other of found) expect(other).toEqual(found[0]);
  });

  it('are the same for shuffled rows, once there are enough for a graph', async () => {
    const rows = Array.from({ length: 150 }, (_, n) => ({ text: `${n % 2 ? 'A' : 'The'} pump ${n % 75} failed` }));
    const run = async (some) => byText(await dedupe(some, { fast: true, restart: true }));
    const groups = await run(rows);
    expect(new Set(Object.values(groups)).size).toBeGreaterThan(10);
    expect(await run(shuffled(rows, seededRandom(1)))).toEqual(groups);
  });

  it('are one for 200 copies, and none for distinct rows or one row', async () => {
    const copies = await dedupe(rowsOf(...Array(199).fill('Café is shut'), ' Cafe\u0301 is shut '));
    expect(groupsOf(copies)).toEqual(Array(200).fill(1));
    expect(copies.summary).toMatchObject({ groups: 1, duplicates: 199, verifications: 0 });
    const distinct = rowsOf('The ferry leaves at noon.', 'Knead the dough.', 'Can I pay by card?');
    expect((await dedupe(distinct)).rows).toEqual(distinct.map((row) => ({ ...row, ...UNGROUPED })));
    expect((await dedupe(distinct.slice(0, 1))).rows).toEqual([{ ...distinct[0], ...UNGROUPED }]);
  });

  it('cannot be found in no rows', async () => {
    await expect(dedupe([])).rejects.toThrow('There are no rows in');
    await expect(dedupe('id,text\n')).rejects.toThrow('only a header');
  });

  it('stay within a column', async () => {
    const rows = ['web', 'app', 'web ', 'app'].map((team, row) => ({ team, text: RESET[row < 3 ? 0 : 1] }));
    expect((await dedupe(rows, { within: 'team' })).rows.map((row) => row.duplicate_of)).toEqual([null, null, 1, 2]);
  });
});

describe('the same request', () => {
  const isOne = async (a: string, b: string, same = 'request') =>
    (await dedupe(rowsOf(a, b), { same })).summary.groups === 1;

  it.each([
    ['Order 48213 has not arrived.', 'Order 99107 has not arrived.'],
    ['I was charged $25 twice on Monday.', 'I was charged $310 twice on Friday.'],
    ['Please reset the password for Ana Silva.', 'Please reset the password for Bo Chen.'],
    ['I cannot log in to my account', "I can't sign in to my account since this morning, I tried two browsers"],
    ['My card has not arrived.', 'My card has not arrived. I ordered it two weeks ago.'],
  ])('is %j and %j, which differ in meaning', async (a, b) => {
    expect([await isOne(a, b), await isOne(a, b, 'meaning')]).toEqual([true, false]);
  });

  it.each([
    ['How do I enable two-factor authentication?', 'How do I disable two-factor authentication?'],
    ['How can I enable 2FA on my account?', 'I want to disable 2FA'],
    ['Move money from savings to checking', 'Move money from checking to savings'],
    ['Please raise my card limit. I travel soon.', 'Please lower my card limit. I travel soon.'],
    ['Fix CVE-2022-40149', 'Fix CVE-2023-1436'],
    ['Setup stops with error 0x80070005', 'Setup stops with error 0x80004005'],
    [
      'I am on the train. I have my pass. I opened the app. Please block my pass.',
      'I am travelling by train. My pass is with me. I started the app. Please extend my ticket zone.',
    ],
    ['Add Ana Silva', 'Remove Ana Silva'],
    [
      'We run a bakery. We have two tills. One till is frozen.',
      'Ours is a bakery. It has two tills. Send us a receipt.',
    ],
    ['Help\n\nThe scanner is not found.', 'Help\n\nI forgot my PIN.'],
  ])('is not %j and %j', async (a, b) => {
    expect(await isOne(a, b)).toBe(false);
  });

  it('is told by its own words, and not by the template that it was written in', async () => {
    const form = (what) =>
      `Browser: Acme 91 on Windows 10\nSteps to reproduce:\n${what}\nExpected results:\nIt should work as it does in other browsers.`;
    const tickets = [
      ['Crash when printing', 'I print a page and get SpoolerTimeoutException.'],
      ['Printing crashes the browser', 'SpoolerTimeoutException is thrown on print.'],
      ['Bookmarks vanish', 'After a restart my bookmarks are gone.'],
      ['No sound', 'Videos play without any audio.'],
      ['Tabs cannot be dragged', 'Dragging a tab does nothing.'],
      ['Wrong spelling language', 'The spell checker uses French.'],
    ].map(([title, what]) => ({ title, body: form(what) }));
    expect(groupsOf(await dedupe(tickets, { same: 'request' }))).toEqual([1, 1, ...Array(4).fill(undefined)]);
    expect((await dedupe(tickets)).summary.suggestedSense).toBe('request');
  });

  it.each([
    ['Release 2.4.0', 'Release 2.5.0', false],
    ['Add metrics to billing-service', 'Add metrics to search-service', false],
    ['Support dark theme on the login page', 'Support dark theme on the settings page', false],
    ['Check if the old installer is still needed', 'Check whether the old installer is still needed', true],
    ['Update the dashboard', 'Update the dashboard before Friday', true],
  ])('with one body under %j and %j is %s', async (a, b, expected) => {
    const body = 'We agreed on this in planning. Open a pull request and ask the platform team to review it.';
    expect(await isOne(`${a}\n\n${body}`, `${b}\n\n${body}`)).toBe(expected);
  });

  it('is not suggested for chats, whose turns are no titles', async () => {
    const chats = RESET.map((content) => ({ messages: ['user', 'assistant'].map((role) => ({ role, content })) }));
    expect((await dedupe(chats)).summary.suggestedSense).toBeUndefined();
  });

  it('is found in the subject and cleaned body of tickets, which come back whole', async () => {
    const tickets = [
      { id: '007', subject: 'Export fails', body: '<p>Hi,</p><p>The file is empty.</p><p>Thanks,<br>Ana</p>' },
      { id: '008', subject: 'RE: Export fails', body: 'The file is empty.\n\n> Did the new printer arrive?' },
    ];
    expect((await dedupe(tickets, { same: 'request', clean: true })).rows).toMatchObject([
      { ...tickets[0], group: 1 },
      { ...tickets[1], group: 1, duplicate_of: '007', probability: 0.999 },
    ]);
  });
});

describe('the row that is kept', () => {
  const rows = [
    { id: 'a', text: RESET[0], votes: '9', seen: '' },
    { id: 'b', text: RESET[1], votes: '10', seen: '2024-03-01 10:00' },
    { id: 'c', text: RESET[0], votes: '', seen: '2024-02-01' },
  ];

  it.each(Object.entries({ first: 'a', last: 'c', longest: 'b', shortest: 'a', 'max:votes': 'b', 'min:seen': 'c' }))(
    'under %s is %s',
    async (keep, id) => {
      expect((await dedupe(rows, { keep, keptOnly: true })).rows).toMatchObject([{ id }]);
    },
  );

  it('is not guessed', async () => {
    await expect(dedupe(rows, { keep: 'best' })).rejects.toThrow('Give first, last');
    await expect(dedupe(rows, { keep: 'max:text' })).rejects.toThrow('no number or date');
  });
});

it('writes the removed rows, each with its original and the reason', async () => {
  const out = join(scratch, 'removed.jsonl');
  const { rows } = await dedupe(MIXED, { keptOnly: true, removed: { out } });
  const removed = (await readFile(out, 'utf8')).trim().split('\n');
  expect(rows).toHaveLength(4);
  expect(removed.map((line) => JSON.parse(line))).toMatchObject([
    { text: RESET[1], duplicate_of: 1, kept_text: RESET[0], reason: 'same meaning' },
    { text: RESET[0], duplicate_of: 1, probability: 1, reason: 'same text' },
  ]);
});

it('gives a bad row its error, and groups the rest', async () => {
  const { rows, summary } = await dedupe(rowsOf('', ' ', '.'.repeat(60_000), ...RESET), { keptOnly: true });
  expect(rows.map(({ error }) => error?.match(/empty|over the limit/)[0])).toEqual([
    'empty',
    'empty',
    'over the limit',
    undefined,
  ]);
  expect(summary).toMatchObject({ errors: 3, groups: 1 });
  expect((await dedupe(rowsOf(''))).summary).toMatchObject({ errors: 1, groups: 0 });
});

it('tells when the English model is given another language, though it verifies nothing', async () => {
  const portuguese = rowsOf('O meu cartão ainda não chegou pelo correio.', 'Como posso mudar a senha da minha conta?');
  expect((await dedupe(portuguese, { fast: true, model: 'en' })).summary.notEnglish).toBe(true);
  expect((await dedupe(MIXED, { fast: true })).summary.notEnglish).toBeUndefined();
});

describe('a later run', () => {
  const spied = () => ({ embed: vi.fn(direct.embed), verify: vi.fn(direct.verify) });

  it('reads nothing again at a new threshold, unless restarted', async () => {
    const first = await dedupe(MIXED, { restart: true });
    const reader = spied();
    const strict = await dedupe(MIXED, { threshold: (first.rows[1].probability + 1) / 2, reader });
    expect(groupsOf(strict)).toEqual([1, undefined, undefined, undefined, undefined, 1]);
    expect([reader.embed.mock.calls, reader.verify.mock.calls]).toEqual([[], []]);
    expect((await dedupe(MIXED, { restart: true, reader })).rows).toEqual(first.rows);
    expect(reader.embed).toHaveBeenCalledOnce();
  });

  it('resumes after a failure, past a line that was cut short', async () => {
    const rows = rowsOf(...RESET, 'How do I change my password?');
    const verify = vi.fn(direct.verify).mockRejectedValueOnce(new Error('interrupted'));
    await expect(dedupe(rows, { reader: { verify } })).rejects.toThrow('interrupted');
    const resumed = await dedupe(rows);
    expect(resumed.summary).toMatchObject({ textsReused: 3, verificationsReused: 0 });

    const files = await readdir(homePath('matching'), { recursive: true });
    for (const file of files.filter((name) => name.endsWith('.jsonl')))
      await appendFile(join(homePath('matching'), file), '\n[[0,1,{"probabi');
    const again = await dedupe(rows);
    expect(again.rows).toEqual(resumed.rows);
    expect(again.summary.verificationsReused).toBe(resumed.summary.verifications);
  });
});

it('previews a sample of the cleaned texts, and the time of the whole', async () => {
  const rows = Array.from({ length: 12 }, (_, row) => ({ text: `Hi,\nPrinter ${row % 3} is jammed\nThanks` }));
  const { compared, whole, ...summary } = await preview(rows, { sample: 5, clean: true });
  expect(compared.map(({ text }) => text)).toEqual(compared.map(({ id }) => `Printer ${(id - 1) % 3} is jammed`));
  expect(summary.rows).toBe(5);
  expect(summary.groups).toBeGreaterThan(0);
  expect(whole).toMatchObject({ rows: 12, texts: 3 });
  expect(whole.seconds[1]).toBeGreaterThan(whole.seconds[0]);
});
