import { locate } from '@samesay/dedupe';
import { expect, it } from 'vitest';
import { keepThisOne, notADuplicate, obstacleTo } from './corrections';

function foundWith(...labels: object[]) {
  const rows = [...'ABC'].map((text) => ({ id: `#${text}`, written: text }));
  const finder = { rows, compared: ['text'], ownText: (row) => 'ABC'[row], find: (text) => ['ABC'.indexOf(text)] };
  const result = { rows, finder, links: [] };
  return { result, threshold: 0.5, report: { sense: 'request' }, decided: locate(labels, finder) };
}

it('leaves a reviewed pair in the calibration when a correction replaces its label', () => {
  const reviewed = { a: 'A', b: 'B', same: true, sense: 'request', sampleWeight: 3 };
  const weights = ({ set }) => set.map(({ sampleWeight }) => sampleWeight);
  expect(weights(keepThisOne(foundWith(reviewed), [0, 1, 2], 1))).toEqual([3]);
  expect(weights(notADuplicate(foundWith(reviewed), [0, 1, 2], 1))).toEqual([3, 0]);
  expect(weights(keepThisOne(foundWith({ ...reviewed, sense: 'meaning' }), [0, 1, 2], 1))).toEqual([0]);
});

it('names the "different" that will keep a "same" from joining its rows', () => {
  const different = { a: 'B', b: 'A', same: false };
  expect(obstacleTo(foundWith(different, { a: 'A', b: 'C', same: true }), 1, 2)).toBe(
    '#B was called different from #A',
  );
  expect(obstacleTo(foundWith(different), 1, 2)).toBeUndefined();
});
