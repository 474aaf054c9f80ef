// The ONNX graphs that serve a model.
import { EncoderGraph, mergeAdapters, openCheckpoint, readConfig, type BackboneFiles } from '@samesay/bert';
import { addEncoderHead, addSyntaxHead, type SyntaxSpec } from '@samesay/lsse';
import { GraphWriter, type Precision } from '@samesay/onnx';
import { openSafetensors, overlay } from '@samesay/tensors';

export type GraphRecipe =
  /** A sequence to the `sum` of its piece vectors. */
  | { kind: 'sentence'; backbone: BackboneFiles; precision: Precision }
  /** A pair's sequence to the [CLS] head's `logits`, and the `hidden` vectors before the last layer. */
  | { kind: 'pair'; backbone: BackboneFiles; precision: Precision; weightsPath: string }
  /** Those `hidden` vectors to the `pieces` after the last layer. */
  | { kind: 'pieces'; backbone: BackboneFiles; precision: Precision; weightsPath: string }
  | { kind: 'syntax'; syntax: SyntaxSpec; weightsPath: string };

function build(graph: GraphWriter, recipe: GraphRecipe): void {
  if (recipe.kind === 'syntax') return addSyntaxHead(graph, recipe.syntax, openSafetensors(recipe.weightsPath));
  const config = readConfig(recipe.backbone.config);
  const published = openCheckpoint(recipe.backbone.weights);
  const weights =
    recipe.kind === 'sentence' ? published : mergeAdapters(overlay(published, openSafetensors(recipe.weightsPath)));
  const encoder = new EncoderGraph(graph, config, weights, recipe.precision);
  const last = config.layers - 1;
  if (recipe.kind === 'sentence') {
    graph.output('sum', graph.op('ReduceSum', [encoder.trunk(config.layers), graph.integers(1)]));
  } else if (recipe.kind === 'pieces') {
    graph.output('pieces', encoder.layer(last, graph.input('hidden', 'float32', [1, 'rows', config.width])));
  } else {
    // Most pairs exit at the [CLS] head, so the last layer is first computed for that one row.
    const hidden = encoder.trunk(last);
    const firstPiece = graph.op('Gather', [hidden, graph.integers(0)], { axis: 1 });
    graph.output('hidden', hidden);
    graph.output('logits', addEncoderHead(graph, encoder.layer(last, hidden, firstPiece), weights));
  }
}

export function writeGraph(path: string, recipe: GraphRecipe): void {
  GraphWriter.write(path, (graph) => build(graph, recipe));
}
