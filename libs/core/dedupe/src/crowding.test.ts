import { expect, it } from 'vitest';
import { CROWD_COUNT, CROWD_FLOOR, Crowd } from './crowding';
import { LiteralIndex } from './search/literal-index';

const nearest = (count) => Array.from({ length: count }, (_, b) => ({ b, cosine: 0.7 }));

it('counts as a crowd only many close neighbours whose literals do not rule them out', () => {
  expect(new Crowd(nearest(CROWD_COUNT), 3, () => false).crowding(0)).toBeCloseTo(0.7, 9);
  expect(new Crowd(nearest(10), 3, () => false).crowding(0)).toBe(CROWD_FLOOR);
  const lookAlikes = new Crowd(nearest(CROWD_COUNT), 3, ({ b }) => b !== 2);
  expect([lookAlikes.crowding(2), lookAlikes.compatible]).toEqual([CROWD_FLOOR, [{ b: 2, cosine: 0.7 }]]);
});

it('finds a text by a rare literal, or by a rare set of common ones, until it is removed', () => {
  const texts = Array.from({ length: 1600 }, (_, key) => `Pump ${key % 40} in hall H${100 + Math.floor(key / 40)}`);
  texts.push('Invoice INV-48,213 is late');
  const index = new LiteralIndex();
  texts.forEach((text, key) => index.add(key, text));
  const found = (text) => index.search(text, 3, 0, () => 1).map(({ key }) => key);
  expect([found('Hall H102 has pump 3'), found('Where is 48213?'), found('Pump 3')]).toEqual([[83], [1600], []]);
  index.remove(1600, texts[1600]);
  expect(found('Where is 48213?')).toEqual([]);
});
