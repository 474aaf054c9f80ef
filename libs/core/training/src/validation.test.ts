import { expect, it } from 'vitest';
import { describeBound } from './reports';
import { validateFit } from './validation';

const itemsOf = (count: number) => Array.from({ length: count }, (_, place) => ({ place, label: place % 2 }));
const classifier = (probabilityOf) => ({ threshold: 0.5, probabilityOf });
const [perfect, wrongOn] = [
  classifier(({ label }) => label),
  (count) => classifier(({ label, place }) => (place < count ? 1 - label : label)),
];

it('gives a fit no credit for the labels that it saw', () => {
  const byHeart = (seen) => classifier((item) => (seen.includes(item) ? item.label : 0));
  const { before, after, validation } = validateFit(itemsOf(40), wrongOn(10), byHeart, {});
  expect([before.accuracy, after.accuracy, validation.isRecommended]).toEqual([0.75, 0.5, false]);
});

it('recommends a fit for a clear gain, and not for one lucky pair', () => {
  const isRecommended = (errors) =>
    validateFit(itemsOf(40), wrongOn(errors), () => perfect, {}).validation.isRecommended;
  expect([0, 1, 6].map(isRecommended)).toEqual([false, false, true]);
});

it('weighs each label by the pairs that it stands for', () => {
  const items = itemsOf(40).map((item) => ({ ...item, weight: item.place < 10 ? 3 : 1 }));
  expect(validateFit(items, wrongOn(10), () => perfect, {}).before).toMatchObject({ pairs: 40, accuracy: 0.5 });
});

it('bounds the wrong merges as Clopper and Pearson do, and says what a goal would take', () => {
  const { before, after } = validateFit(itemsOf(200), wrongOn(10), () => perfect, {}).validation;
  expect(before).toEqual({ merges: 100, wrongMerges: 5, leastPrecision: expect.closeTo(0.8977, 3) });
  expect(describeBound(after, 0.99)).toMatch(/100 of these .* at most 3 in 100 .* 1 in 100 takes at least 299 merges/);
});
