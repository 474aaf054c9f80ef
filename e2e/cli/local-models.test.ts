import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { openCli } from '@samesay/testing/cli';

const cli = await openCli([]);

it('adds, lists, shows and removes a model, even once it is damaged', async () => {
  const { folder, modelHash } = await cli.json('models add tiny support');
  expect(modelHash).toBe(cli.tiny.hash);
  expect(await cli.json('models list')).toEqual([
    expect.objectContaining({ name: 'en' }),
    expect.objectContaining({ name: 'en-large' }),
    expect.objectContaining({ name: 'multilingual' }),
    { name: 'support', modelHash, folder },
  ]);
  expect(await cli.json('models show support')).toEqual({ modelHash, ...cli.tiny.manifest });

  writeFileSync(join(folder, 'model.json'), '{');
  expect((await cli.ok('models list')).stdout).toMatch(/^support +unreadable/m);
  expect(await cli.json('models remove support')).toEqual({ removed: 'support' });
  await cli.fails(2, 'No model is kept under the name "support"', 'models remove support');
});

it("shows the default model's backbone, stages and data", async () => {
  expect((await cli.ok('models show en')).stdout).toMatch(/nli-MiniLM2[^]*LSSE[^]*exits below[^]*pairs for weights/);
});

cpSync(cli.path('tiny'), cli.path('damaged'), { recursive: true });
cli.write('damaged/weights.safetensors', 'other');

it.each([
  ['models remove en', 'comes with samesay'],
  ['models add tiny ../up', 'cannot name a model'],
  ['models add damaged support', 'is damaged'],
])('exits 2 on bad input: %s', (words, message) => cli.fails(2, message, words));
