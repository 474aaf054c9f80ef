import { copyFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { backboneFiles, ModelCatalog, plainStage, readingProbability, writeModel } from '@samesay/model';
import { CompareOptions, Stage } from '@samesay/proto';
import { sha256File } from '@samesay/system';
import { temporaryHome } from '@samesay/testing/home';
import { writeTinyModel } from '@samesay/testing/tiny-model';
import { writeTinyT5 } from '@samesay/testing/tiny-t5';
import { openEmbedded } from './embedded';

const scratch = await temporaryHome([]);
const small = await writeTinyModel(scratch, 'small', { parses: false });
const files = writeTinyT5(join(scratch, 't5'));
const sha256 = Object.fromEntries(
  await Promise.all(Object.entries(files).map(async ([part, path]) => [part, await sha256File(path)])),
);
const large = { backbone: { name: 'local/t5', sha256 }, question: 'same?', answers: { same: 7, different: 9 } };
for (const [part, path] of Object.entries(backboneFiles(large.backbone))) await copyFile(files[part], path);

const ONE_STRETCH = { a: 'The cat saw the dog.', b: 'A big bird left the house.' };
const SEVERAL = {
  a: 'The cat saw the dog. It rained. The man paid for the car.',
  b: 'A big bird left the house. It rained. The woman sold a book.',
};

/** The encoder always gives 0.73, and is sure of it or not. */
async function open(isSure) {
  const encoder = { ...plainStage('encoder'), marginWeight: 0, bias: 1, exitAbove: isSure ? 0.7 : 0.8 };
  const stages = [plainStage('vectors'), encoder, { ...plainStage('large'), encoderWeight: 0.5 }];
  const model = await writeModel(
    join(scratch, `large-${isSure}`),
    { ...small.manifest, large, stages },
    small.weightsPath,
  );
  const { gateway, close } = openEmbedded(new ModelCatalog(new Map([['large', model.folder]])));
  onTestFinished(close);
  const compare = async (pairs, given = {}) => {
    const { outcomes } = await gateway.compareBatch({
      pairs,
      options: CompareOptions.create({ model: 'large', ...given }),
    });
    return outcomes.map(({ verdict }) => verdict);
  };
  return { compare, manifest: model.manifest };
}

it('asks the large model only about a close call, or with `full`', async () => {
  const [sure, unsure] = [await open(true), await open(false)];
  const stagesOf = async ({ compare }, given?) =>
    (await compare([ONE_STRETCH, SEVERAL], given)).map(({ stage }) => stage);
  expect(await stagesOf(sure)).toEqual([Stage.ENCODER, Stage.ENCODER]);
  expect(await stagesOf(sure, { full: true })).toEqual([Stage.LARGE, Stage.LARGE]);
  expect(await stagesOf(unsure)).toEqual([Stage.LARGE, Stage.LARGE]);
  const [{ probability, signals }] = await unsure.compare([ONE_STRETCH]);
  expect(Math.log(probability / (1 - probability))).toBeCloseTo(signals.largeMargin + 0.5 * signals.encoderMargin);
});

it('does not ask it about a pair that a conflict settles', async () => {
  const [verdict] = await (
    await open(false)
  ).compare([{ a: 'The man paid order 4412.', b: 'The woman sold order 4421.' }]);
  expect(verdict).toMatchObject({ paraphrase: false, stage: Stage.LITERALS });
  expect(verdict.signals.largeMargin).toBeUndefined();
});

it('gives one answer whatever the order and the batch', async () => {
  const { compare } = await open(false);
  const alone = [...(await compare([ONE_STRETCH])), ...(await compare([SEVERAL]))];
  const together = await compare([SEVERAL, ONE_STRETCH].map(({ a, b }) => ({ a: b, b: a })));
  expect(together.toReversed()).toEqual(alone);
});

it.each([true, false])('gives readings from which a calibration finds the served probability: %s', async (isSure) => {
  const { compare, manifest } = await open(isSure);
  const [served, full] = [await compare([ONE_STRETCH, SEVERAL]), await compare([ONE_STRETCH, SEVERAL], { full: true })];
  expect(full.map(({ reading }) => readingProbability(manifest, reading))).toEqual(
    served.map(({ probability }) => probability),
  );
});
