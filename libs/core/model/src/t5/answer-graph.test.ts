import { expect, it } from 'vitest';
import { scratchFolder } from '@samesay/testing/tensors';
import { writeTinyT5 } from '@samesay/testing/tiny-t5';
import { Tokenizer } from '../bert/tokenizer';
import { pool, writtenGraph } from '../onnx/graphs.fixture';
import { addAnswerGraph, answerFeeds } from './answer-graph';
// Written by tools/references/record.py.
import { records } from './margins.reference.json';
import { promptIds } from './prompt';

const files = writeTinyT5(scratchFolder());
const graphOf = (precision) =>
  writtenGraph((graph) => addAnswerGraph(graph, files, { same: 7, different: 9 }, precision));
const marginOf = async (path, ids, sharesWeights?) =>
  (await pool.run(path, answerFeeds(ids), undefined, sharesWeights)).margin.data[0];

it.each([
  ['fp32', 1e-4],
  ['int8', 0.06],
])("gives transformers' margins in %s", async (precision, tolerance) => {
  const path = graphOf(precision);
  for (const { ids, margin } of records.t5)
    expect(Math.abs((await marginOf(path, ids)) - margin), `${ids.length} pieces`).toBeLessThan(tolerance);
});

it('gives the same bits in int8 whether or not the threads share its weights', async () => {
  const [shared, packed] = [graphOf('int8'), graphOf('int8')];
  for (const { ids } of records.t5) expect(await marginOf(shared, ids, true)).toBe(await marginOf(packed, ids));
});

it('shows where each text of a prompt ends, and tells apart what the tokeniser does not know', async () => {
  const tokenizer = await Tokenizer.load(files.tokenizer, { segmentTypes: 0 });
  const prompt = (a, b) => promptIds(tokenizer, { a, b }, 'same?');
  expect(await prompt('red cat', 'big dog')).not.toEqual(await prompt('red', 'cat big dog'));
  expect(await prompt('red cat', 'big dog?')).toEqual(await prompt('red cat.', 'big\ndog?'));
  expect(await prompt('the 猫', 'the 犬')).not.toEqual(await prompt('the 猫', 'the 猫'));
});
