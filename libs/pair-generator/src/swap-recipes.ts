import { SWAP_GROUPS } from './bank';
import { pick, splitOf, type Split } from './chance';
import type { Recipes } from './draft';
import { GroupPairs } from './group-pairs';
import { slotsOf } from './slots';

// Two texts of the same words are the hardest to tell apart, so most pairs keep one template.
const SAME_TEMPLATE_SHARE: number = 0.75;

/** Short pairs that exchange two names, which changes the meaning or keeps it. */
export function swapRecipes(split: Split): Recipes {
  const groups = SWAP_GROUPS.filter((_, index) => splitOf(index) === split);
  const symmetric = groups.filter(({ rewording }) => rewording === 'symmetry');
  const [alike, reworded] = [SAME_TEMPLATE_SHARE, 0].map((share) => new GroupPairs(slotsOf(split), share));
  return {
    1: [
      [2, (random) => reworded.same(pick(groups, random), random)],
      [1, (random) => alike.same(pick(symmetric, random), random)],
    ],
    0: [[1, (random) => alike.otherRoles(pick(groups, random), random)]],
  };
}
