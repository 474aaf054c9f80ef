import { readdirSync } from 'node:fs';
import { sharedServer } from '@samesay/corenlp-client';
import { expect, it } from 'vitest';
import { jsonLines, openCli } from '../cli.fixture';

// This home has no record of the running CoreNLP, which would otherwise answer without Java.
const corenlp = await sharedServer().address();
const cli = await openCli([]);
const noJava = { env: { SAMESAY_JAVA: cli.path('no-java') } };

async function examined(flags, options) {
  const { stdout, code } = await cli.start(`doctor --json ${flags}`, options).ended;
  const { ok, findings } = JSON.parse(stdout);
  return {
    code,
    ok,
    ...Object.fromEntries(findings.map(({ check, status, detail }) => [check, `${status} ${detail}`])),
  };
}

it('sends a pair the whole way, and needs no Java for a CoreNLP that is attached', async () => {
  const env = { ...noJava.env, SAMESAY_CORENLP_ADDRESS: corenlp };
  expect(await examined('--model tiny', { env })).toMatchObject({
    code: 0,
    ok: true,
    compare: expect.stringMatching(/^ok .*answered with tiny \(int8, cpu\)/),
  });
});

it('downloads nothing into an empty home, where what is absent is no fault', async () => {
  const { stdout } = await cli.ok('doctor', { env: { SAMESAY_HOME: cli.path('empty') } });
  expect(stdout).toMatch(/absent +model[^]*absent +CoreNLP[^]*absent +compare .*doctor --fix/);
  expect(readdirSync(cli.path('empty'))).toEqual([]);
});

it('exits 1 and names a setting or a model that is wrong', async () => {
  expect(await examined('--model absent', noJava)).toMatchObject({
    code: 1,
    ok: false,
    model: expect.stringMatching(/^failed There is no model "absent"/),
    Java: expect.stringMatching(/^failed SAMESAY_JAVA is .*no-java/),
    compare: 'absent not tried, since a check above failed',
  });
});

it('without Java, score flags every answer and warns once', async () => {
  const { stdout, stderr } = await cli.ok('score labels.csv --model tiny --full --format jsonl', noJava);
  expect(jsonLines(stdout)).toMatchObject(Array(60).fill({ stage: 'encoder', flags: 'parser-unavailable' }));
  expect(stderr.match(/Warning.*/g)).toEqual([expect.stringMatching(/60 pairs flagged parser-unavailable.*doctor/)]);
});

it('without Java, train says how to do without the parser', () =>
  cli.fails(1, '--without tokens', 'train labels.csv --model tiny --out trained', noJava));
