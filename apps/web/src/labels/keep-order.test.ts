import { expect, it } from 'vitest';
import { inFormerOrder } from './keep-order';

const keep = (id: string) => ({ id, a: id[0], b: id[1], same: true, keepsA: true });
const before = ['EA', 'AB', 'CA', 'XY', 'DC'].map(keep);
const idsFor = (...ids: string[]) => inFormerOrder(ids.map(keep), before).map(({ id }) => id);

it('writes the later choices of a group again after one that is put back, and leaves other groups alone', () => {
  expect(idsFor('AB')).toEqual(['AB', 'CA', 'DC']);
  expect(idsFor('DC', 'CA')).toEqual(['CA', 'DC']);
  expect(idsFor('XY')).toEqual(['XY']);
});
