import { cpSync, existsSync } from 'node:fs';
import { readModel } from '@samesay/model';
import { csvOf, eventually, openCli, toyPairs } from '@samesay/testing/cli';
import { descendantsOf, survivorsOf } from '@samesay/testing/serve';
import { describe, expect, it } from 'vitest';

const cli = await openCli(['corenlp', 'tensorflow']);

function copyOfTiny(name, files = {}) {
  cpSync(cli.path('tiny'), cli.path(name), { recursive: true });
  for (const [file, text] of Object.entries(files)) cli.write(`${name}/${file}`, text);
}

async function expectUntouched(name) {
  expect((await readModel(cli.path(name))).hash).toBe(cli.tiny.hash);
  expect(cli.files().filter((file) => file.startsWith(`${name}.`))).toEqual([]);
}

describe('train', () => {
  it('takes a backbone folder and its flags, and reports what eval then finds on the same dev file', async () => {
    cli.write('dev.csv', csvOf(toyPairs(20, 100)));
    const flags = '--epochs 1 --layers 3 --rgcn-width 8 --without position --class-weights balanced --maximise f1';
    const report = await cli.json(`train labels.csv --dev dev.csv --backbone backbone --out new/trained ${flags}`);
    expect(report).toMatchObject({ folder: 'new/trained', trainPairs: 60, devPairs: 20, steps: 4 });
    expect(cli.files('new')).toEqual(['trained']);
    const { pair, training } = (await readModel(cli.path('new/trained'))).manifest;
    expect(pair.syntax).toMatchObject({ layers: 3, width: 8, position: false });
    expect(training.command).toMatch(/--dev dev\.csv .*--class-weights balanced.*--maximise f1/);
    expect(await cli.json('eval dev.csv --model new/trained')).toMatchObject({
      modelHash: report.modelHash,
      ...report.after,
    });
  });

  it('leaves the old model and no process when Ctrl-C ends it', async () => {
    copyOfTiny('kept');
    const { child, output, ended } = cli.start('train labels.csv --model tiny --out kept --epochs 5000');
    await eventually(() => expect(output.stderr).toContain('Training for'));
    const helpers = descendantsOf(child.pid).filter(({ command }) => command.includes('fit-process'));
    expect(helpers).toHaveLength(1);
    child.kill('SIGINT');
    expect(await ended).toMatchObject({ signal: 'SIGINT', stdout: '' });
    await eventually(() => expect(survivorsOf(helpers)).toEqual([]));
    await expectUntouched('kept');
    expect(cli.files('../home/training').filter((name) => name.endsWith('.lock'))).toEqual([]);
  });

  copyOfTiny('existing');
  copyOfTiny('damaged', { 'weights.safetensors': 'other' });
  copyOfTiny('newer', { 'model.json': JSON.stringify({ ...cli.tiny.manifest, format: 4 }) });
  cli.write('unknown.csv', `${cli.read('labels.csv')}a cat,a dog,maybe\n`);

  it.each([
    ['unknown.csv --model tiny', 'not labels: "maybe" (line 62)'],
    ['labels.csv --model damaged', 'is damaged: weights.safetensors does not match'],
    ['labels.csv --model newer', 'has format 4'],
    ['labels.csv --backbone tiny', 'lacks config.json'],
    ['labels.csv --search layers', 'Give a setting and its values'],
    ['labels.csv --search rgcn-width=8,0', '--rgcn-width cannot be used'],
    ['labels.csv --alias support', 'Give --server too'],
  ])('exits 2 before it trains, and leaves the existing model: %s', async (words, message) => {
    await cli.fails(2, message, `train ${words} --out existing`);
    await expectUntouched('existing');
  });
});

describe('calibrate', () => {
  it('writes a model with the same weights that reaches the precision asked for', async () => {
    const report = await cli.json('calibrate labels.csv --model tiny --min-precision 0.65');
    expect(report.before.precision).toBeLessThan(0.65);
    expect((await cli.json(`eval labels.csv --model ${report.folder}`)).precision).toBeGreaterThanOrEqual(0.65);
    expect(report.validation.after.leastPrecision).toBeLessThan(report.after.precision);
    const { manifest } = await readModel(cli.path('tiny-calibrated'));
    expect(manifest).toMatchObject({ threshold: report.threshold, pair: cli.tiny.manifest.pair });
  });

  it('writes nothing if no threshold reaches it', async () => {
    const pairs = toyPairs(30).map((pair, index) => (index < 5 ? { ...pair, b: pair.a, label: 0 } : pair));
    const words = 'calibrate - --model tiny --min-precision 1 --out strict';
    await cli.fails(2, 'No threshold reaches a precision of 1', words, { input: csvOf(pairs) });
    expect(existsSync(cli.path('strict'))).toBe(false);
  });

  it('refuses too few rows', () =>
    cli.fails(2, 'has too few rows', 'calibrate - --model tiny', { input: csvOf(toyPairs(12)) }));
});
