import { addScaled, dot, rowOf, unitLength, type Tensor } from '@samesay/tensors';
import type { WordGraph } from './word-graph';

export interface WordAlignment {
  a: number;
  b: number;
  similarity: number;
}

/** For each node, the gate on the arc from its head and on the arc to its head; 0 for a root. */
export function gatesByWord(graph: WordGraph, gates: Float32Array): { down: number[]; up: number[] } {
  const [down, up] = [graph.nodes.map(() => 0), graph.nodes.map(() => 0)];
  graph.arcs.forEach(({ source, target, relation }, arc) => {
    if (relation % 2 === 0) down[target] = gates[arc];
    else up[source] = gates[arc];
  });
  return { down, up };
}

/** The words of the two texts that are each other's nearest. `words` holds the `countA` words of a, then those of b. */
export function alignWords(words: Tensor, countA: number): WordAlignment[] {
  const rows = Array.from({ length: words.shape[0] }, (_, row) => rowOf(words, row).slice());
  // A pair's vectors share a large common part, which would make every two words look alike.
  const mean = new Float32Array(words.shape[1]);
  for (const row of rows) addScaled(mean, row, 1 / rows.length);
  for (const row of rows) addScaled(row, mean, -1);
  const [first, second] = [rows.slice(0, countA).map(unitLength), rows.slice(countA).map(unitLength)];
  const similarities = first.map((left) => second.map((right) => dot(left, right)));
  return similarities.flatMap((row, a) => {
    const similarity = Math.max(...row);
    const b = row.indexOf(similarity);
    return similarity > 0 && similarities.every((other) => other[b] <= similarity) ? [{ a, b, similarity }] : [];
  });
}
