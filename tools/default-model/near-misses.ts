import { readFileSync } from 'node:fs';
import { packagePath } from '@samesay/system';
import type { LabelledPair } from '@samesay/text';

const DEV_EVERY = 8;

/** The pairs of near-misses.txt. A family is wholly in one split. */
export function nearMisses(split: 'train' | 'dev'): LabelledPair[] {
  const lines = readFileSync(packagePath('tools', 'default-model', 'near-misses.txt'), 'utf8').split('\n');
  const families = lines.filter((line) => line !== '' && !line.startsWith('#'));
  return families
    .filter((_, place) => (place % DEV_EVERY === 0) === (split === 'dev'))
    .flatMap((family) => {
      const [same, ...misses] = family.split(' | ');
      const [first, edited, reworded] = same.split(' = ');
      const pair = (a: string, b: string, label: 0 | 1): LabelledPair => ({ a, b, label });
      return [
        pair(first, edited, 1),
        pair(first, reworded, 1),
        pair(edited, reworded, 1),
        ...misses.flatMap((miss) => [pair(first, miss, 0), pair(reworded, miss, 0)]),
      ];
    });
}
