import { setImmediate } from 'node:timers/promises';
import { normal, seededRandom, unitLength } from '@samesay/math';
import { keyOf } from '@samesay/nats';
import { EntryIndex } from './entry-index';
import { expect, test } from 'vitest';

const random = seededRandom(1);
const draw = () => unitLength(Float32Array.from({ length: 32 }, () => normal(random)));
const entries = Array.from({ length: 900 }, (_, index) => ({
  id: `${index}`,
  text: '',
  metadata: {},
  vector: draw(),
}));

test('gives the same answers before, while and after its graph is built', async () => {
  const index = new EntryIndex();
  entries.forEach((entry, at) => index.apply({ revision: at + 1, key: keyOf(entry.id), entry }));
  const nearest = (query: Float32Array, passes = (_: { id: string }) => true) =>
    index.nearest(query, { candidates: 3, floor: 0.9, passes }).map(({ entry }) => entry.id);

  for (let turn = 0; turn < 100; turn++) {
    const [even, odd] = [entries[4 * turn], entries[4 * turn + 1]];
    expect([nearest(even.vector), nearest(odd.vector)]).toEqual([[even.id], [odd.id]]);
    expect(nearest(even.vector, ({ id }) => id !== even.id)).toEqual([]);
    await setImmediate();
    index.apply({ revision: 1000 + turn, key: keyOf(odd.id) });
    expect(nearest(odd.vector)).toEqual([]);
  }
  expect([index.size, nearest(entries[2].vector)]).toEqual([800, ['2']]);
});

test('finds an entry by its rare words, from its text alone, until it is replaced', async () => {
  const index = new EntryIndex();
  const put = (revision: number, entry) => index.apply({ revision, key: keyOf(entry.id), entry });
  const sharing = async (text: string) =>
    index
      .sharingTerms(
        await index.reports.current(),
        { text, vector: draw() },
        { candidates: 1, floor: 0, passes: () => true },
      )
      .map(({ entry }) => entry.id);
  ['Export fails', 'Export hits SpoolerTimeoutException'].forEach((text, at) => put(at + 1, { ...entries[at], text }));
  expect(await sharing('SpoolerTimeoutException')).toEqual(['1']);
  put(3, { ...entries[1], text: 'No sound' });
  expect([await sharing('SpoolerTimeoutException'), await sharing('sound')]).toEqual([[], ['1']]);
});
