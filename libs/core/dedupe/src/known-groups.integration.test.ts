import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { findModel, readModel, requestModelOf } from '@samesay/model';
import { MatchingOptions } from '@samesay/proto';
import { openMatching } from '@samesay/testing/matching';
import { readGroupedRows, scoreGroups } from './known-groups';
import { startRun } from './plan';
import { calibrateRequest } from './request/calibrate';
import { openTextTable } from './text-table';

const { embedded, scratch } = await openMatching();
const run = await startRun(MatchingOptions.create({ same: 'request' }), embedded, { onProgress() {} });
const model = await findModel('en');

async function known(column: string, lines: string[]) {
  const path = join(scratch, `${column}.csv`);
  await writeFile(path, [`id,text,${column}`, ...lines].join('\n'));
  return readGroupedRows(await openTextTable(path, {}, { columns: [], within: column, id: '' }), run);
}

it('scores pairs and ranks against a column of originals', async () => {
  const groups = await known('duplicate_of', [
    'a,How do I reset my password?,',
    'b,How can I reset my password?,a',
    'c,The ferry leaves at noon.,',
    'd,Is there a boat at midday?,c',
    'e,Knead the dough.,',
  ]);
  const { curve, ...scores } = await scoreGroups(groups, run);
  expect(scores).toMatchObject({ copies: 2, threshold: 0.5, removed: 1, precision: 1, recall: 0.5, originalFirst: 1 });
  expect([curve[0].threshold, curve.at(-1).threshold]).toEqual([0.25, 0.95]);
  await expect(known('group', ['a,One,1', 'b,Two,2'])).rejects.toThrow('No two rows');
});

it('learns from groups that an order number is the subject', async () => {
  const lines = [48213, 99107, 50021, 73310, 61842, 20977].flatMap((order) => [
    `a${order},Order ${order} has not arrived,${order}`,
    `b${order},Order ${order} has still not arrived,${order}`,
  ]);
  const labels = await known('group', lines);
  const out = join(scratch, 'by-order');
  const { before, after } = await calibrateRequest({ model, name: 'orders', labels, goal: {}, out }, run);
  const { request } = (await readModel(out)).manifest;
  expect([before.precision < 0.5, after.f1 > before.f1]).toEqual([true, true]);
  expect((await scoreGroups(labels, { ...run, plan: { ...run.plan, request } })).f1).toBe(1);
});

it("gives a model that has no numbers for requests those of its encoder's preset", async () => {
  const { request, ...older } = model.manifest;
  expect(await requestModelOf(older)).toEqual(request);
  const sentenceEncoder = { ...older.sentenceEncoder, sha256: { weights: 'other' } };
  expect(await requestModelOf({ ...older, sentenceEncoder })).toEqual({ ...request, details: undefined });
});
