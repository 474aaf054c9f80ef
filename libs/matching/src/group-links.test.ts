import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { seededRandom, shuffled } from '@samesay/metrics';
import { groupLinks, type Link } from './group-links';
import { forgiven } from './senses';

type Score = (a: number, b: number) => number;

const tabled =
  (table: Record<string, number>): Score =>
  (a, b) =>
    table[[a, b].sort().join('')] ?? 0;

const forgive = ({ cosine }: Link, score: number) => forgiven('meaning', cosine, score);

async function group(count: number, pairs: number[][], score: Score, threshold = 0.5, cosine: Score = () => 1) {
  const asked: string[] = [];
  const verify = async (links: Link[]) => links.map(({ a, b }) => (asked.push([a, b].sort().join(' ')), score(a, b)));
  const links = pairs.map(([a, b]) => ({ a, b, cosine: cosine(a, b) }));
  const groups = await groupLinks({
    count,
    links,
    threshold,
    judge: { cosine, ceiling: (link) => link.cosine, verify, forgive },
  });
  const roots = Array.from({ length: count }, (_, item) => groups.rootOf(item));
  return { groups, asked, firsts: roots.map((root) => roots.indexOf(root)) };
}

const CHAIN = [
  [0, 1],
  [1, 2],
];

describe('a chain of two links', () => {
  it('does not merge its ends if they differ, though no link joins them', async () => {
    expect((await group(3, CHAIN, tabled({ '01': 0.8, '12': 0.9, '02': 0.1 }))).firsts).toEqual([0, 1, 1]);
  });

  it('is as sure as its least sure check', async () => {
    const { groups, firsts } = await group(3, CHAIN, tabled({ '01': 0.8, '12': 0.9, '02': 0.6 }));
    expect(firsts).toEqual([0, 0, 0]);
    expect([groups.levelBetween(1, 2), groups.levelBetween(0, 1), groups.levelBetween(0, 0)]).toEqual([0.9, 0.6, 1]);
    expect(groups.merges.at(-1)).toEqual({ a: 0, b: 2, level: 0.6 });
  });

  it('verifies nothing that its ceiling already rules out', async () => {
    const cosine = tabled({ '01': 0.8, '12': 0.9, '02': 0.3 });
    expect(await group(3, CHAIN, () => 1, 0.5, cosine)).toMatchObject({ firsts: [0, 1, 1], asked: ['1 2'] });
  });
});

it('lets a rejected link veto a merge that the checks would pass', async () => {
  const star = Array.from({ length: 8 }, (_, item) => [0, item + 1]);
  const score = (a: number, b: number) => (a + b === 15 ? 0.1 : 0.9);
  const { firsts } = await group(9, [...star, [7, 8]], score);
  expect(firsts).toEqual([0, 0, 0, 0, 0, 0, 0, 0, 8]);
});

describe('one doubtful pair', () => {
  const joined = async (count: number, doubt: number, cosine: number) => {
    const star = Array.from({ length: count - 1 }, (_, item) => [0, item + 1]);
    const score = (a: number, b: number) => (a + b === 2 * count - 3 ? doubt : 0.8);
    return (
      new Set(
        (await group(count, [...star, [count - 2, count - 1]], score, 0.5, (a, b) => cosine + score(a, b) / 100))
          .firsts,
      ).size === 1
    );
  };

  it('is forgiven in a large group, if it is loosely worded', async () => {
    expect(await joined(6, 0.4, 0.8)).toBe(true);
  });

  it('is a veto among three, in close wordings, or if the model is sure', async () => {
    expect([await joined(3, 0.4, 0.8), await joined(6, 0.4, 0.95), await joined(6, 0.1, 0.8)]).toEqual([
      false,
      false,
      false,
    ]);
  });
});

describe('on random scores', () => {
  const COUNT = 24;
  const world = (seed: number) => {
    const drawn =
      (stream: number): Score =>
      (a, b) =>
        seededRandom(seed, stream, Math.min(a, b), Math.max(a, b))() ** 0.3;
    const all = Array.from({ length: COUNT }, (_, a) => Array.from({ length: a }, (_, b) => [b, a])).flat();
    return { pairs: shuffled(all, seededRandom(seed)).slice(0, 60), score: drawn(1), cosine: drawn(2) };
  };
  const check = (test: (seed: number) => Promise<void>) =>
    fc.assert(fc.asyncProperty(fc.nat(), test), { seed: 1, numRuns: 40 });

  it('ignores the order of the links, and verifies no pair twice', () =>
    check(async (seed) => {
      const { pairs, score, cosine } = world(seed);
      const { firsts, asked } = await group(COUNT, pairs, score, 0.5, cosine);
      expect((await group(COUNT, pairs.toReversed(), score, 0.5, cosine)).firsts).toEqual(firsts);
      expect(new Set(asked).size).toBe(asked.length);
    }));

  it('only splits groups at a higher threshold, where their levels say, and verifies nothing new', () =>
    check(async (seed) => {
      const { pairs, score, cosine } = world(seed);
      const low = await group(COUNT, pairs, score, 0.4, cosine);
      const high = await group(COUNT, pairs, score, 0.7, cosine);
      expect(low.asked).toEqual(expect.arrayContaining(high.asked));
      for (const [a, b] of pairs) {
        const stays = low.firsts[a] === low.firsts[b] && low.groups.levelBetween(a, b) >= 0.7;
        expect(high.firsts[a] === high.firsts[b]).toBe(stays);
      }
    }));
});
