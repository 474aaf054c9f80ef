import type { GatedForest } from '@samesay/proto';

export type GateRange = [low: number, high: number];

/** Of every arc, in both directions. A model with no syntax has none. */
export function gateRange(trees: GatedForest[]): GateRange | undefined {
  const gates = trees.flatMap(({ forest, gatesDown, gatesUp }) =>
    [gatesDown, gatesUp].flatMap((byWord) => byWord.filter((_, word) => (forest?.words[word].head ?? -1) >= 0)),
  );
  return gates.length > 0 ? [Math.min(...gates), Math.max(...gates)] : undefined;
}

/** With the range spread from 0 to 1. A model's gates may all lie near 0.5, and would then be drawn alike. */
export function stretched(tree: GatedForest, [low, high]: GateRange = [0, 0]): GatedForest {
  if (low === high) return tree;
  const stretch = (gate: number): number => (gate - low) / (high - low);
  return { ...tree, gatesDown: tree.gatesDown.map(stretch), gatesUp: tree.gatesUp.map(stretch) };
}
