// The ONNX graphs that serve a model.
import { openSafetensors, overlay, rowOf, type Tensor } from '@samesay/math';
import { mergeAdapters } from './bert/adapters';
import { openCheckpoint, type BackboneFiles } from './bert/checkpoint';
import { readConfig, type BertConfig } from './bert/config';
import { EncoderGraph, pairFeeds, resumingFeeds, slotsOf } from './bert/encoder-graph';
import { wideLayersOf, type PrunedSequence, type PruningSpec } from './bert/token-pruning';
import type { SyntaxSpec } from './lsse/head';
import { addEncoderHead, addSyntaxHead, marginOf } from './lsse/head-graph';
import type { LargeSpec } from './manifest';
import { addNearestGraph } from './nearest-graph';
import { GraphWriter } from './onnx/graph-writer';
import type { Precision } from './onnx/linear';
import type { Feeds, Outputs } from './onnx/session-pool';
import { addAnswerGraph } from './t5/answer-graph';

export type GraphRecipe =
  /** Sequences to the `sum` of each one's piece vectors. */
  | { kind: 'sentence'; backbone: BackboneFiles; precision: Precision }
  /** Pairs' sequences to the [CLS] head's `logits`, the `hidden` vectors before the last layer, and those after the `wide` ones. */
  | { kind: 'pair'; backbone: BackboneFiles; precision: Precision; weightsPath: string; pruning?: PruningSpec }
  /** Those `hidden` vectors to the `pieces` after the last layer. */
  | { kind: 'pieces'; backbone: BackboneFiles; precision: Precision; weightsPath: string }
  | { kind: 'syntax'; syntax: SyntaxSpec; weightsPath: string }
  /** A prompt to the `margin` of its answer. */
  | { kind: 'large'; backbone: BackboneFiles; precision: Precision; answers: LargeSpec['answers'] }
  /** Two blocks of vectors to each query's `neighbours`. */
  | { kind: 'nearest' };

function build(graph: GraphWriter, recipe: GraphRecipe): void {
  if (recipe.kind === 'nearest') return addNearestGraph(graph);
  if (recipe.kind === 'large') return addAnswerGraph(graph, recipe.backbone, recipe.answers, recipe.precision);
  if (recipe.kind === 'syntax') return addSyntaxHead(graph, recipe.syntax, openSafetensors(recipe.weightsPath));
  const config = readConfig(recipe.backbone.config);
  const published = openCheckpoint(recipe.backbone.weights);
  const weights =
    recipe.kind === 'sentence' ? published : mergeAdapters(overlay(published, openSafetensors(recipe.weightsPath)));
  const encoder = new EncoderGraph(graph, config, weights, recipe.precision);
  const last = config.layers - 1;
  if (recipe.kind === 'sentence') {
    const slots = encoder.bySlot(encoder.layers(0, config.layers, encoder.embeddings()));
    const sums = slots.map((rows) => graph.op('ReduceSum', [rows, graph.integers(1)]));
    graph.output('sum', graph.op('Concat', sums, { axis: 1 }));
  } else if (recipe.kind === 'pieces') {
    graph.output('pieces', encoder.layers(last, config.layers, encoder.resumed()).rows);
  } else {
    let hidden = encoder.embeddings(recipe.pruning !== undefined);
    const wideLayers = recipe.pruning ? wideLayersOf(config, recipe.pruning) : 0;
    if (wideLayers > 0) {
      const { wide, narrow } = encoder.narrowing(wideLayers - 1, encoder.layers(0, wideLayers - 1, hidden));
      graph.output('wide', wide);
      hidden = narrow;
    }
    hidden = encoder.layers(wideLayers, last, hidden);
    graph.output('hidden', hidden.rows);
    // Most pairs exit at the [CLS] head, so the last layer is first computed for that one row.
    graph.output('logits', addEncoderHead(graph, encoder.firstPieces(last, hidden), weights, config.pooler));
  }
}

export function writeGraph(path: string, recipe: GraphRecipe): void {
  GraphWriter.write(path, (graph) => build(graph, recipe));
}

/** Takes one pair through the `pair` and `pieces` graphs, to its margin and a vector for each piece: [pieces, width]. */
export async function pieceVectors(
  run: (graph: 'pair' | 'pieces', feeds: Feeds) => Promise<Outputs>,
  sequence: PrunedSequence,
  config: BertConfig,
  precision: Precision,
): Promise<{ margin: number; pieces: Tensor }> {
  const { logits, hidden, wide } = await run('pair', pairFeeds([sequence], config, precision, true));
  const margin = marginOf({ data: logits.data.subarray(0, logits.shape[2]) });
  const last = await run('pieces', resumingFeeds(hidden, sequence, slotsOf(config, precision)));
  const matrixOf = ({ shape, data }: Tensor): Tensor => ({ shape: shape.slice(1), data });
  if (!sequence.pruning) return { margin, pieces: matrixOf(last.pieces) };
  // A pruned piece keeps the vector that the wide layers gave it.
  const [pieces, narrow] = [wide, last.pieces].map(matrixOf);
  sequence.pruning.rows.forEach((row, place) => rowOf(pieces, row).set(rowOf(narrow, place)));
  return { margin, pieces };
}
