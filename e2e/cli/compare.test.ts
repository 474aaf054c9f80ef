import { once } from 'node:events';
import { createServer } from 'node:net';
import { expect, it, onTestFinished } from 'vitest';
import { openCli } from '@samesay/testing/cli';
import { PAIRS } from '@samesay/testing/default-model';

const cli = await openCli(['corenlp', 'en']);

it('answers no and yes with the default model, and exits 0 for both', async () => {
  const { stdout } = await cli.ok(['compare', PAIRS[0].a, PAIRS[0].b]);
  expect(stdout).toMatch(/^no \(probability 0\.\d{3}, stage \w+, model en\)\n$/);
  expect(await cli.json(['compare', PAIRS[1].a, PAIRS[1].b])).toEqual({
    paraphrase: true,
    probability: expect.any(Number),
    stage: expect.stringMatching(/^(encoder|syntax)$/),
    model: 'en',
    modelHash: expect.stringMatching(/^[0-9a-f]{64}$/),
    flags: [],
  });
});

it('draws both trees, and shows control characters instead of sending them to the terminal', async () => {
  const { stdout } = await cli.ok(['compare', '--explain', '--', '-5 is what Ana paid Bo\u001b[2J', 'Bo paid Ana 7']);
  expect(stdout).toContain('A: -5 is what Ana paid Bo\\u001b[2J');
  expect(stdout).toMatch(/B: Bo paid Ana 7\n.*gate from head.*\n +paid +root\n +├─ Bo +nsubj +[█·]{5} [01]\.\d\d/);
  expect(stdout).toMatch(
    /\n\nThe numbers differ: 2J and 7\.\n\nDiff: .*\n.*>>.*\n\nDifferences.*\n +number +A has[^]*Aligned words\n[^]*Ana +~ +Ana/,
  );
  expect(stdout).not.toContain('\u001b');
});

it.each([
  [['compare', ' ', 'b'], 'Text a is empty'],
  ['compare a b --model absent', 'There is no model "absent"'],
  ['compare a b --model backbone', 'is not a model'],
  ['compare a b --server localhost', 'Give HOST:PORT'],
  ['compare a b --device cuda --precision int8', 'use --precision fp32'],
])('exits 2 on bad input: %s', (words, message) => cli.fails(2, message, words));

it('exits 1 if what listens at --server is no gateway', async () => {
  const server = createServer((socket) => socket.destroy()).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  await cli.fails(1, 'Cannot reach the gateway', `compare a b --server 127.0.0.1:${server.address().port}`);
});
