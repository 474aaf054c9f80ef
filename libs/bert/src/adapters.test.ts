import { expect, it } from 'vitest';
import { seededRandom } from '@samesay/metrics';
import { overlay, weightsOf } from '@samesay/tensors';
import { scratchFolder } from '../../tensors/src/tensors.fixture';
import { adapterNames, freshAdapters, mergeAdapters, openCheckpoint } from './index';
import { writeTinyBackbone } from './tiny-backbone.fixture';

it('adapts the six dense layers of each block, and at first changes nothing', () => {
  const backbone = openCheckpoint(writeTinyBackbone(scratchFolder()).weights);
  const adapters = freshAdapters(backbone, 4, seededRandom(1));
  expect(adapters.names).toHaveLength(2 * 6 * 2);
  const merged = mergeAdapters(overlay(backbone, adapters));
  expect(merged.names).toEqual(backbone.names);
  expect(merged.names.map(merged.read)).toEqual(backbone.names.map(backbone.read));
});

it('adds up times down to the weight, and leaves the bias and the original alone', () => {
  const tensor = (shape, ...values) => ({ shape, data: Float32Array.from(values) });
  const { down, up } = adapterNames('layer');
  const weights = weightsOf(
    new Map([
      ['layer.weight', tensor([2, 3], 1, 1, 1, 1, 1, 1)],
      ['layer.bias', tensor([2], 5, 6)],
      [down, tensor([1, 3], 1, 2, 3)],
      [up, tensor([2, 1], 10, -1)],
    ]),
  );
  expect(mergeAdapters(weights).read('layer.weight')).toEqual(tensor([2, 3], 11, 21, 31, 0, -1, -2));
  expect(mergeAdapters(weights).read('layer.bias')).toEqual(tensor([2], 5, 6));
  expect(weights.read('layer.weight')).toEqual(tensor([2, 3], 1, 1, 1, 1, 1, 1));
});
