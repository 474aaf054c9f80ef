import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { openSamesay, SamesayError } from '@samesay/sdk';
import { packagePath } from '@samesay/system';
import { eventually, openCli, toyPairs, writeTinyModel } from '@samesay/testing/cli';
import { runningProcesses, sharedServe } from '@samesay/testing/serve';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';

const cli = await openCli(['nats', 'corenlp']);
const { folder: model } = await writeTinyModel(cli.path(), 'plain', { parses: false });
const [CAT, DOG, ORDER] = ['the cat is big', 'a dog was not in the house', 'my order and my account'];
// An untrained model finds everything alike, so at this threshold only equal texts count.
const EQUAL = { threshold: 1, fast: false };
const failure = (kind, message) => ({ kind, message: expect.stringContaining(message) });

async function runScript(options, body) {
  const library = pathToFileURL(packagePath('dist', 'library.js'));
  const script = `const samesay = await (await import('${library}')).openSamesay(${JSON.stringify(options)}); ${body}`;
  return promisify(execFile)(process.execPath, ['--input-type=module', '-e', script]);
}

// First, so that the nats-server is the script's own.
it('lets a script that never closes end, and leaves no nats-server behind', async () => {
  const body = `console.log((await (await samesay.collection('left')).add(['${CAT}']))[0].status);`;
  expect(await runScript({ model }, body)).toEqual({ stdout: 'added\n', stderr: '' });
  const store = join(process.env.SAMESAY_HOME, 'nats');
  expect(runningProcesses().filter(({ command }) => command.includes(store))).toEqual([]);
  const exit = `await samesay.dedupe(['${CAT}', '${DOG}']); process.exit(0);`;
  expect(await runScript({ model }, exit)).toEqual({ stdout: '', stderr: '' });
  await runScript({ model }, `await samesay.collection('left'); process.exit(0);`);
  await eventually(() => expect(runningProcesses().filter(({ command }) => command.includes(store))).toEqual([]));
});

it('says what is wrong with the options', async () => {
  await expect(openSamesay({ sever: 'x:1' })).rejects.toMatchObject(failure('invalid-input', '"sever"'));
  await expect(openSamesay({ apiKey: 'k' })).rejects.toMatchObject(failure('invalid-input', 'option server'));
  await expect(openSamesay({ server: 'nowhere' })).rejects.toMatchObject(failure('invalid-input', 'HOST:PORT'));
});

const ways = {
  embedded: async () => ({ model }),
  remote: async () => ({ server: (await sharedServe('tiny')).address, model: 'plain' }),
};

describe.each(Object.keys(ways))('%s', (way) => {
  let options, samesay;
  const labels = new Set();
  beforeAll(async () => {
    options = await ways[way]();
    samesay = await openSamesay({ ...options, onProgress: ({ label }) => labels.add(label) });
  });
  afterAll(() => samesay.close());

  it('compares as the command line does', async () => {
    const { probability, stage, modelHash } = await cli.json(['compare', CAT, DOG, '--model', model]);
    const verdict = await samesay.compare(CAT, DOG, { threshold: 0 });
    expect(verdict).toEqual({ paraphrase: true, probability, stage, modelHash, model: expect.any(String), flags: [] });
    expect((await samesay.compare(CAT, DOG, { threshold: 1 })).paraphrase).toBe(false);
  });

  it('compares more pairs than a batch holds, and a bad one fails alone', async () => {
    const same = Array(1200).fill({ a: CAT, b: CAT });
    const results = await samesay.compareMany([{ a: CAT, b: DOG }, { a: CAT, b: ' ' }, ...same]);
    expect(results[0]).toEqual(await samesay.compare(CAT, DOG));
    expect(results[1].error).toBeInstanceOf(SamesayError);
    expect(results.slice(2).map(({ stage }) => stage)).toEqual(Array(1200).fill('identical'));
    expect(await samesay.compareMany([])).toEqual([]);
  });

  it('explains', async () => {
    const { a, differences, probability } = await samesay.explain('Pump 3 failed.', 'Pump 4 failed.');
    expect(probability).toBe((await samesay.compare('Pump 3 failed.', 'Pump 4 failed.')).probability);
    expect(differences).toContainEqual({ kind: 'number', onlyA: ['3'], onlyB: ['4'], isConflict: true });
    expect(a.words.map(({ start, end }) => a.text.slice(start, end))).toEqual(['Pump', '3', 'failed', '.']);
  });

  it('groups texts by their indexes', async () => {
    expect(await samesay.dedupe([DOG, CAT, '', ORDER, ` ${CAT}\n`], EQUAL)).toStrictEqual([
      {},
      { group: 1 },
      { error: expect.any(SamesayError) },
      {},
      { group: 1, duplicateOf: 1, probability: 1 },
    ]);
    expect(await samesay.dedupe([])).toEqual([]);
    if (way === 'embedded') expect(labels).toContain('Encoding');
  });

  it('matches texts against others', async () => {
    const at = (index) => ({ index, probability: 1 });
    expect(await samesay.match([CAT, ORDER, DOG], [DOG, CAT, CAT, CAT], { ...EQUAL, top: 2 })).toMatchObject([
      { matches: [at(1), at(2)] },
      { matches: [] },
      { matches: [at(0)] },
    ]);
    expect(await samesay.match([CAT], [])).toEqual([{ matches: [] }]);
  });

  it('takes a stream of records, and names them by their ids', async () => {
    async function* tickets() {
      yield { key: 'A-1', title: CAT, body: `${DOG}\u2028${DOG}`, created: new Date(0), unsent: 1n };
      yield { key: 'A-2', title: CAT, body: ORDER, created: '30/Sep/21 17:20' };
      yield { key: 'A-3', title: CAT, body: `${DOG}\u2028${DOG}`, created: '30/Sep/21 17:20' };
    }
    expect(await samesay.dedupe(tickets(), { ...EQUAL, keep: 'max:created' })).toStrictEqual([
      { id: 'A-1', group: 1, duplicateOf: 2, duplicateOfId: 'A-3', probability: 1 },
      { id: 'A-2' },
      { id: 'A-3', group: 1 },
    ]);
    const options = { ...EQUAL, fields: ['ask.text'], againstFields: ['body'] };
    expect(await samesay.match([{ id: 7, ask: { text: ORDER } }], tickets(), options)).toEqual([
      { id: 7, matches: [{ index: 1, id: 'A-2', probability: 1 }] },
    ]);
  });

  it('evaluates, and calibrates a model that can then be opened', async () => {
    const pairs = toyPairs(24);
    const verdicts = [];
    for await (const verdict of samesay.compareStream(pairs.values())) verdicts.push(verdict);
    const right = verdicts.filter(({ paraphrase }, index) => paraphrase === Boolean(pairs[index].label));
    expect(await samesay.evaluate(pairs)).toMatchObject({ pairs: 24, accuracy: right.length / 24 });

    const made = await samesay.calibrate(pairs, { out: cli.path(`calibrated-${way}`) });
    const calibrated = await openSamesay({ ...options, model: made.model });
    expect((await calibrated.compare(CAT, CAT).finally(calibrated.close)).modelHash).toBe(made.modelHash);
    expect(made.modelHash).not.toBe(verdicts[0].modelHash);
  });

  it('keeps a cache, and filters it by ranges', async () => {
    const cache = await samesay.collection(`cache-${way}`, { ttlSeconds: 600, maxEntries: 3 });
    const entries = ['the car', CAT, DOG, ORDER].map((text, id) => ({
      id,
      text,
      metadata: { exp: 25 * id },
      payload: `${id}`,
    }));
    await cache.add(entries, { ttlSeconds: 60 });
    const ids = async (from, listing) =>
      (await Readable.from(from.list(listing)).toArray()).map(({ id }) => id).join('');
    expect([await ids(cache), await ids(cache, { where: { exp: { atLeast: 50 } }, limit: 1 })]).toEqual(['123', '2']);
    expect([await cache.get(0), await cache.get(1)]).toEqual([
      undefined,
      { id: '1', text: CAT, metadata: { exp: '25' }, payload: '1', expireTime: expect.any(Date) },
    ]);
    expect(
      await cache.searchMany([CAT, DOG, ''], { ...EQUAL, candidates: 9, where: { exp: { above: 25 } } }),
    ).toMatchObject([{ matches: [] }, { matches: [{ payload: '2' }] }, { error: { kind: 'invalid-input' } }]);
    await expect(cache.search(CAT, { where: { exp: '>=50' } })).rejects.toThrow('{ atLeast: 50 }');
    await expect(cache.deleteWhere({ exp: undefined })).rejects.toThrow('where.exp');
    expect(await cache.deleteWhere({ exp: { below: 50 } })).toEqual(['1']);

    await cache.export(cli.path(`${way}.jsonl`));
    const copy = await samesay.restore(`copy-${way}`, cli.path(`${way}.jsonl`));
    expect(await copy.info()).toMatchObject({ entryCount: 2, ttlSeconds: 600, maxEntries: 3 });
    expect(await samesay.collections()).toContainEqual(expect.objectContaining({ name: `copy-${way}` }));
  });

  it('keeps a collection', async () => {
    const cat = { id: 'cat', text: CAT, metadata: { team: 'pets', ['__proto__']: 'a key like any other' } };
    const added = await (await samesay.collection(way)).add([cat, DOG, '']);
    expect(added.map(({ status, error }) => status ?? error.kind)).toEqual(['added', 'added', 'invalid-input']);

    const collection = await samesay.collection(way);
    const duplicate = { ...cat, probability: 1 };
    expect(await collection.addIfNew([CAT, ORDER], EQUAL)).toMatchObject([{ duplicate }, { status: 'added' }]);
    expect(await collection.search(CAT, { ...EQUAL, where: { team: ['pets', 'cars'] } })).toEqual([duplicate]);
    expect(await collection.search(CAT, { ...EQUAL, where: { team: 'cars' } })).toEqual([]);
    const unknown = Array.from({ length: 1100 }, (_, index) => `no ${index}`);
    expect(await collection.delete([...unknown, 'cat'])).toEqual(['cat']);
    await collection.drop();
    await expect(collection.search(CAT)).rejects.toMatchObject({ kind: 'not-found' });
  });

  it('rejects with errors that name the cause', async () => {
    await expect(samesay.compare(CAT, '.'.repeat(60_000))).rejects.toMatchObject(failure('too-large', '50,000'));
    await expect(samesay.compare(CAT)).rejects.toMatchObject(failure('invalid-input', 'argument b'));
    await expect(samesay.dedupe([CAT, null])).rejects.toMatchObject(failure('invalid-input', 'texts[1]'));
    await expect(samesay.dedupe([CAT], { treshold: 1 })).rejects.toMatchObject(failure('invalid-input', '"treshold"'));
    await expect(samesay.dedupe([CAT], { threshold: 2 })).rejects.toMatchObject(failure('invalid-input', 'threshold'));
    await expect(openSamesay({ ...options, model: 'absent' })).rejects.toMatchObject(failure('not-found', '"absent"'));
  });

  it('gives up when its signal aborts, and stays usable', async () => {
    const controller = new AbortController();
    const pairs = Array.from({ length: 50_000 }, (_, index) => ({ a: CAT, b: `${DOG} ${index}` }));
    const long = samesay.compareMany(pairs, { signal: controller.signal }).catch((error) => error);
    await samesay.compare(CAT, CAT);
    controller.abort('enough');
    expect(await long).toBe('enough');
    await expect(samesay.dedupe([CAT], { signal: controller.signal })).rejects.toBe('enough');
    expect((await samesay.compare(CAT, CAT)).probability).toBe(1);
  });

  it('lets a script end without closing', async () => {
    const body = `console.log((await samesay.explain('${CAT}', '${DOG}')).b.words.length);`;
    expect(await runScript(options, body)).toEqual({ stdout: '7\n', stderr: '' });
  });

  it('finishes its calls before it closes, and refuses later ones', async () => {
    const [results] = await Promise.all([samesay.dedupe([CAT, CAT]), samesay.close()]);
    expect(results[1].duplicateOf).toBe(0);
    await expect(samesay.compare(CAT, DOG)).rejects.toMatchObject(failure('unavailable', 'closed'));
  });
});
