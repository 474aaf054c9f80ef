import { expect, it } from 'vitest';
import { findVerbatim } from './verbatim';

const within = async (inner: string, outer: string) =>
  (await findVerbatim([inner], [outer])).map(({ start, end }) => outer.slice(start, end));

it.each([
  ['How do I boil an egg?', 'q: how do i\nboil an egg a: in water', 'how do i\nboil an egg'],
  ['What is love?', 'Question: What is love? Answer: hard to say.', 'What is love'],
  ['法国的首都是哪里？', '请问法国的首都是哪里答案是巴黎', '法国的首都是哪里'],
  ['What is 12 * 4?', 'Drill: what is 12*4? 48', 'what is 12*4'],
  ['Who led France in 1940–44?', '1 - who led France in 1940-44 - Pétain', 'who led France in 1940-44'],
])('finds %j in %j', async (inner, outer, found) => {
  expect(await within(inner, outer)).toEqual([found]);
});

it.each([
  ['What is love?', 'I wonder what is love made of.'],
  ['How do I learn C++ quickly?', 'How do I learn C# quickly? Read a book.'],
  ['Can I go back to version 2', 'Can I go back to version 2.5? Yes.'],
  ['What is 12 * 4?', 'Drill. What is 12 / 4? Three.'],
  ['Find the derivative of x^2 - y', 'Find the derivative of x^2 / y. Use the rule.'],
  ['What is the square of -5?', 'What is the square of 5? It is 25.'],
  ['What is 2 + 2?', 'Drill. What is 2 + 2 * 3? Eight.'],
  ['...', 'Well... no.'],
])('does not find %j in %j', async (inner, outer) => {
  expect(await within(inner, outer)).toEqual([]);
});
