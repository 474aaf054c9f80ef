import { expect, it } from 'vitest';
import { cleanTexts } from './clean-texts';

const ASK = 'My card has not arrived.';

it.each([
  `Hi team,\r\n\r\n${ASK}\r\n\r\nKind regards,\r\nAna Silva\r\nOffice manager, Northwind\r\n+44 20 7946 0000`,
  `Hello, ${ASK} Thanks, Bo`,
  `Hello,\nHope this email finds you well!\n${ASK}\nI look forward to hearing from you.\nBo Chen`,
  `Hi, I hope you’re doing well. ${ASK} Have a nice day!`,
  `Dear Mr. Obi,\n${ASK}\n-- \nBo | Contoso`,
  `RE: Fwd: ${ASK}\n\nSent from my iPhone`,
  `${ASK}\n\nOn Mon, 3 Jun 2024 at 10:12, Bo <bo@example.com>\nwrote:\n> We sent it.\n> Bo`,
  `> Is all well?\n${ASK}`,
  `On Monday, Bo wrote:\n> Is all well?\n\n${ASK}`,
  `${ASK}\n\nFrom: Support\nSent: Monday\nTo: Ana\n\nWe sent it.`,
  `---------- Forwarded message ---------\nFrom: Ana <ana@example.com>\nDate: Monday\n\n${ASK}`,
  `<html><head><style>p{}</style></head><body><p>Hi,</p><p>My <b>card</b>&nbsp;has not arrived.</p>` +
    `<div class="gmail_quote"><div>We</div> sent it.</div><blockquote>Old</blockquote></body></html>`,
])('leaves the request of %j', async (mail) => {
  expect(await cleanTexts([mail])).toEqual([ASK]);
});

it.each([
  'List<String> fails when a < b',
  'Hi-fi speakers crackle.',
  'Hello world does not compile.',
  'Thanks to the update, nothing opens.',
  'Best way to export?',
  'How are you storing my password?',
  'Waiting for your reply to my claim since May.',
  'Login is fixed.\nOn Monday it failed twice.',
  'Thanks!',
  '> only a quote',
])('does not touch %j', async (text) => {
  expect(await cleanTexts([text])).toEqual([text]);
});

it('keeps a request that follows a word of thanks', async () => {
  expect(await cleanTexts(['Login works now. Thanks!\nBut why is export empty?'])).toEqual([
    'Login works now.\nBut why is export empty?',
  ]);
});

it('drops a line repeated across the file, unless it is somewhere the whole request', async () => {
  const details = [...'abcdef'].map((letter) => `Seen on host ${letter}.`);
  const texts = details.map((detail) => `CAUTION: external mail\nCannot log in\n${detail}`);
  expect(await cleanTexts([...texts, 'Cannot log in'])).toEqual([
    ...details.map((detail) => `Cannot log in\n${detail}`),
    'Cannot log in',
  ]);
});

it('does not take copies of one text for repeated lines', async () => {
  const texts = [...Array(20).fill('Export fails\nThe file is empty'), 'Export fails\nThe file is locked'];
  expect(await cleanTexts(texts)).toEqual(texts);
});

it.each([
  ['a quote that a colon introduces', 'It says:\n> disk full', 'It says:\n> no network'],
  [
    'a log after a word of thanks',
    ...['a', 'b'].map((last) => `It fails.\nThanks\n${'at main\n'.repeat(9)}at ${last}`),
  ],
  ['markup that is the subject', ...['b', 'i'].map((tag) => `This is not shown: \`<${tag}>x</${tag}>\``)],
])('keeps apart texts that differ in %s', async (_, a, b) => {
  expect(new Set(await cleanTexts([a, b])).size).toBe(2);
});

it('keeps repeated lines that are alternatives', async () => {
  const texts = [...'abcde'].flatMap((host) => ['on', 'off'].map((state) => `Host ${host}\nTurn it ${state}`));
  expect(await cleanTexts(texts)).toEqual(texts);
});
