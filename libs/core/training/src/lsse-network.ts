// LSSE, section 3 of Xu et al. 2020, "Paraphrase Identification with Lexical, Syntactic and Sentential Encodings",
// for training. core/model has the same network for serving.
import {
  lengthsOf,
  startsOf,
  HEAD,
  NORMALISER,
  arcCounts,
  buildWordGraph,
  rgcnNames,
  type BertConfig,
  type PruningSpec,
  type PrunedPair,
  type SyntaxSpec,
  type WordGraph,
} from '@samesay/model';
import type { Forest } from '@samesay/text';
import { encode, type ForwardPass } from './bert-network';
import { indices, dense, gelu, pick, project, sumInto, withoutGradient } from './kernels';
import type { BoundWeights } from './parameters';
import { tf, type Tensor } from './tensorflow';

export interface Architecture {
  config: BertConfig;
  pruning?: PruningSpec;
  /** Absent for [CLS] alone. */
  syntax?: SyntaxSpec;
  /** Whether the [CLS] head's loss also trains the backbone. If not, that head only reads what LSSE has made. */
  exits: boolean;
}

export interface PairInput {
  sequence: PrunedPair;
  forests: [Forest, Forest];
}

const column = (values: number[]): Tensor => tf.tensor(values, [values.length, 1]);

/** One gated R-GCN layer: [nodes, in] to [nodes, width]. */
export function convolve(
  hidden: Tensor,
  graph: WordGraph,
  spec: SyntaxSpec,
  layer: number,
  weights: BoundWeights,
): Tensor {
  const names = rgcnNames(layer);
  const selfLoop = project(hidden, weights.get(names.self));
  if (graph.arcs.length === 0) return tf.relu(selfLoop);

  const sources = indices(graph.arcs.map((arc) => arc.source));
  const relations = indices(graph.arcs.map((arc) => arc.relation));
  const ofRelation = (name: string): Tensor => pick(weights.get(name), relations);
  const sent = pick(hidden, sources); // [arcs, in]
  let transformed: Tensor; // [arcs, width]: W_l h_j
  let gateInput: Tensor; // [arcs, 1] or [arcs, width]: Ŵ_l h_j
  if (spec.bases > 0) {
    const byBasis = tf.reshape(pick(project(hidden, weights.get(names.bases)), sources), [-1, spec.bases, spec.width]);
    transformed = tf.sum(tf.mul(byBasis, tf.expandDims(ofRelation(names.mix), 2)), 1);
    gateInput = tf.sum(tf.mul(sent, ofRelation(names.gate)), 1, true);
  } else {
    const present = [...arcCounts(graph, spec).entries()].filter(([, count]) => count > 0);
    const sizes = present.map(([, count]) => count);
    const groups = tf.split(sent, sizes);
    const byRelation = (name: string): Tensor =>
      tf.concat(present.map(([relation], group) => project(groups[group], weights.get(`${name}.${relation}`))));
    transformed = byRelation(names.bases);
    gateInput = byRelation(names.gate);
  }
  const gates = tf.sigmoid(tf.add(gateInput, ofRelation(names.gateBias))); // Eq. 3
  const messages = tf.mul(gates, tf.add(tf.mul(transformed, 1 / NORMALISER), ofRelation(names.bias)));
  const received = sumInto(messages, indices(graph.arcs.map((arc) => arc.target)), graph.nodes.length);
  return tf.relu(tf.add(received, selfLoop)); // Eq. 2
}

/** [pairs, width + R-GCN width]: sv of section 3.3. */
function distance(pieces: Tensor, graph: WordGraph, pairs: number, spec: SyntaxSpec, weights: BoundWeights): Tensor {
  const { nodes, shares } = graph;
  const shared = tf.mul(pick(pieces, indices(shares.map(({ row }) => row))), column(shares.map(({ share }) => share)));
  let lexical = sumInto(shared, indices(shares.map(({ node }) => node)), nodes.length); // [nodes, width]: x_i
  if (spec.position)
    lexical = tf.add(lexical, pick(weights.get(HEAD.positions), indices(nodes.map(({ position }) => position))));

  let hidden = lexical;
  for (let layer = 0; layer < spec.layers; layer++) hidden = convolve(hidden, graph, spec, layer, weights);
  const joined = spec.layers > 0 ? tf.concat([lexical, hidden], 1) : lexical; // a'_i
  const signed = tf.mul(joined, column(nodes.map(({ poolWeight }) => poolWeight)));
  return tf.abs(sumInto(signed, indices(nodes.map(({ pair }) => pair)), pairs));
}

/** [pairs]: the log-odds that a softmax over the logits gives to class 0. */
function margin(logits: Tensor): Tensor {
  const [paraphrase, others] = tf.split(logits, [1, (logits.shape[1] ?? 0) - 1], 1);
  return tf.sub(tf.reshape(paraphrase, [-1]), tf.logSumExp(others, 1));
}

/** The margins of the [CLS] head and then, if there is one, of the LSSE head. */
export function margins(
  { config, pruning, syntax, exits }: Architecture,
  inputs: PairInput[],
  pass: ForwardPass,
): Tensor[] {
  const { weights, dropout } = pass;
  const sequences = inputs.map(({ sequence }) => sequence);
  const starts = startsOf(lengthsOf(sequences));
  const pieces = encode(config, sequences, pass, { pruning, firstOnly: !syntax });
  const firstPieces = syntax ? pick(pieces, indices(starts)) : pieces;
  const pooled = dense(firstPieces, weights.affine(HEAD.pooler));
  const sentential = dropout(config.pooler === 'gelu' ? gelu(pooled) : tf.tanh(pooled)); // [pairs, width]
  const encoderMargin = margin(
    dense(exits || !syntax ? sentential : withoutGradient(sentential), weights.affine(HEAD.encoder)),
  );
  if (!syntax) return [encoderMargin];

  const graph = buildWordGraph(
    inputs.map(({ sequence: { a, b }, forests }, pair) => [
      { ...a, firstRow: starts[pair] + a.firstRow, forest: forests[0] },
      { ...b, firstRow: starts[pair] + b.firstRow, forest: forests[1] },
    ]),
    syntax.labels,
  );
  // One layer over [sv, CLS], written as the sum of its two halves.
  const logits = dense(dropout(distance(pieces, graph, inputs.length, syntax, weights)), weights.affine(HEAD.distance));
  const joined = syntax.sentential ? tf.add(logits, project(sentential, weights.get(HEAD.sentential))) : logits;
  return [encoderMargin, margin(joined)];
}

/** Binary cross-entropy, summed over the pairs with their weights and averaged over the heads. */
export function crossEntropy(heads: Tensor[], targets: number[], pairWeights: number[]): Tensor {
  const [wanted, weights] = [tf.tensor1d(targets), tf.tensor1d(pairWeights)];
  const losses = heads.map((head) => tf.sum(tf.mul(tf.sub(tf.softplus(head), tf.mul(head, wanted)), weights)));
  return tf.mul(tf.addN(losses), 1 / heads.length);
}
