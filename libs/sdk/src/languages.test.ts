import { dedupe, rowsOfTexts, startRun } from '@samesay/dedupe';
import { ModelCatalog, writeModel } from '@samesay/model';
import { CompareOptions, Flag, MatchingOptions } from '@samesay/proto';
import { temporaryHome } from '@samesay/testing/home';
import { writeTinyModel } from '@samesay/testing/tiny-model';
import { describe, expect, it, onTestFinished } from 'vitest';
import { openEmbedded } from './embedded';

const scratch = await temporaryHome([]);
// Both call everything the same, so a "different" can come only from the rules on language.
const credulous = { parses: false, calibration: { cosineWeight: 0, bias: 20 } };
const en = await writeTinyModel(scratch, 'en', credulous);
const drafted = await writeTinyModel(scratch, 'draft', credulous);
const multilingual = await writeModel(`${scratch}/mul`, { ...drafted.manifest, language: 'mul' }, drafted.weightsPath);

const ENGLISH = { a: 'The cat saw the dog.', b: 'The dog was seen by the cat.' };
const FOREIGN = { a: 'Quero cancelar o meu pedido de hoje.', b: 'Quero cancelar o meu pedido de ontem.' };

function open(models = { en, multilingual }, options = {}) {
  const folders = new Map(Object.entries(models).map(([name, { folder }]) => [name, folder]));
  const embedded = openEmbedded(new ModelCatalog(folders), options);
  onTestFinished(embedded.close);
  const batch = async (pairs, given = {}) =>
    (await embedded.gateway.compareBatch({ pairs, options: CompareOptions.create(given) })).outcomes;
  async function group(texts, given = {}) {
    const run = await startRun(MatchingOptions.create(given), embedded, { onProgress() {} });
    const rows = await rowsOfTexts(texts, run);
    return { rows, ...(await dedupe(rows, run)) };
  }
  return { batch, group, gateway: embedded.gateway };
}

describe('a pair', () => {
  it('goes to the preset that can read it, which the verdict names', async () => {
    expect((await open().batch([ENGLISH, FOREIGN])).map(({ verdict }) => verdict)).toMatchObject([
      { paraphrase: true, model: 'en', modelHash: en.hash, flags: [] },
      { paraphrase: true, model: 'multilingual', modelHash: multilingual.hash, flags: [] },
    ]);
  });

  it.each([
    ['the request', {}, { model: 'en' }],
    ['the server', { defaultModel: 'en' }, {}],
    ['an alias', { resolveAlias: async (name) => (name === 'en' ? en.hash : undefined) }, {}],
  ])('is never the same to an English model that %s named, unless its texts are equal', async (_, server, request) => {
    const outcomes = await open(undefined, server).batch([FOREIGN, { a: FOREIGN.a, b: FOREIGN.a }], request);
    expect(outcomes.map(({ verdict }) => verdict)).toMatchObject([
      { paraphrase: false, probability: 0, flags: [Flag.NOT_ENGLISH] },
      { paraphrase: true, probability: 1 },
    ]);
  });

  it('follows an alias from the very next call, though the work starts on the model that it last meant', async () => {
    let target;
    const { gateway } = open(undefined, { resolveAlias: async (name) => (name === 'live' ? target() : undefined) });
    const compare = () => gateway.compare({ pair: ENGLISH, options: CompareOptions.create({ model: 'live' }) });
    for (const { hash } of [en, en, multilingual, en]) {
      target = () => hash;
      expect((await compare()).verdict.modelHash).toBe(hash);
    }
    target = () => Promise.reject(new Error('removed'));
    await expect(compare()).rejects.toThrow('removed');
  });

  it('is explained by its language', async () => {
    const { explanation } = await open().gateway.explain({
      pair: { a: FOREIGN.a, b: `Nunca ${FOREIGN.a.toLowerCase()}` },
      options: CompareOptions.create(),
    });
    expect(explanation.differences).toContainEqual({ kind: 'negation', onlyA: [], onlyB: ['Nunca'] });
  });

  it('fails alone, with the cause, if that preset cannot be obtained', async () => {
    expect(await open({ en }).batch([FOREIGN, ENGLISH])).toMatchObject([
      { failure: { message: expect.stringMatching(/not in English.*multilingual.*There is no model/) } },
      { verdict: { paraphrase: true } },
    ]);
  });
});

describe.each([{}, { fast: true }, { same: 'request' }])('a file, with %j,', (options) => {
  const english = (count) => Array.from({ length: count }, (_, row) => `The order ${1000 + row} was paid.`);

  it('keeps its few stray rows apart, folds their copies, and loads no other model', async () => {
    const { summary, memberships } = await open({ en }).group(
      [FOREIGN.a, FOREIGN.b, FOREIGN.a, ...english(20)],
      options,
    );
    expect(summary).toMatchObject({ errors: 0, notEnglish: true, unreadTexts: 2 });
    expect([1, 2].map((row) => memberships.get(row)?.kept)).toEqual([undefined, 0]);
  });

  it.each([0, 4])('is read by the multilingual model beside %i English rows', async (count) => {
    const { summary, memberships } = await open().group([FOREIGN.a, FOREIGN.b, ...english(count)], options);
    expect(summary).toMatchObject({ otherLanguages: { model: 'multilingual', rows: 2 }, flags: {} });
    expect(memberships.get(1)?.kept).toBe(0);
  });

  it('gives only those rows an error if that model cannot be obtained', async () => {
    const { rows } = await open({ en }).group([FOREIGN.a, FOREIGN.b, ...english(1)], options);
    expect(rows.map(({ error }) => /cannot be obtained/.test(error))).toEqual([true, true, false]);
  });
});
