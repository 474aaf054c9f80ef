import { readConfig, sequenceFeeds, type BackboneFiles } from '@samesay/bert';
import { buildWordGraph, marginOf, poolWords, syntaxFeeds, type SyntaxSpec } from '@samesay/lsse';
import type { Precision } from '@samesay/onnx';
import { writeSafetensors, type Weights } from '@samesay/tensors';
import { pool } from '../../onnx/src/graphs.fixture';
import { scratchPath } from '../../tensors/src/tensors.fixture';
import { writeGraph, type GraphRecipe } from './graph-kinds';

function graphOf(recipe: GraphRecipe): string {
  const path = scratchPath('graph.onnx');
  writeGraph(path, recipe);
  return path;
}

/** Takes one pair at a time through a model's ONNX graphs, to its piece vectors and each head's margin. */
export function servingGraphs(backbone: BackboneFiles, own: Weights, precision: Precision, syntax?: SyntaxSpec) {
  const config = readConfig(backbone.config);
  const weightsPath = scratchPath('weights.safetensors');
  writeSafetensors(weightsPath, own);
  const [pairGraph, piecesGraph] = (['pair', 'pieces'] as const).map((kind) =>
    graphOf({ kind, backbone, precision, weightsPath }),
  );
  const syntaxGraph = syntax && graphOf({ kind: 'syntax', syntax, weightsPath });

  return async ({ sequence, forests }) => {
    const { hidden, logits } = await pool.run(pairGraph, sequenceFeeds(sequence, config));
    const { data } = (await pool.run(piecesGraph, { hidden })).pieces;
    const pieces = { shape: [sequence.ids.length, config.width], data };
    if (!syntax || !syntaxGraph) return { pieces, margins: [marginOf(logits)] };
    const [a, b] = [sequence.a, sequence.b].map((placed, side) => ({ ...placed, forest: forests[side] }));
    const graph = buildWordGraph([[a, b]], syntax.labels);
    const last = await pool.run(syntaxGraph, syntaxFeeds(graph, pieces, poolWords(graph, pieces), syntax));
    return { pieces, margins: [marginOf(logits), marginOf(last.logits)] };
  };
}
