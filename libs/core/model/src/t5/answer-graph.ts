// T5 v1.1 (Raffel et al. 2020; Shazeer 2020), as far as the first piece of its answer: the encoder and one decoder step.
import { readFileSync } from 'node:fs';
import { z } from 'zod';
import { addScaled, openSafetensors, rowOf, type Weights } from '@samesay/math';
import type { BackboneFiles } from '../bert/checkpoint';
import type { LargeSpec } from '../manifest';
import type { GraphWriter } from '../onnx/graph-writer';
import { linears, type Precision } from '../onnx/linear';
import type { Feeds } from '../onnx/session-pool';

const configSpec = z.object({
  model_type: z.literal('t5'),
  feed_forward_proj: z.literal('gated-gelu'),
  tie_word_embeddings: z.literal(false),
  num_layers: z.int(),
  num_decoder_layers: z.int(),
  num_heads: z.int(),
  layer_norm_epsilon: z.number(),
  decoder_start_token_id: z.int(),
  relative_attention_num_buckets: z.int(),
  relative_attention_max_distance: z.int(),
});
type T5Config = z.infer<typeof configSpec>;

/** Half the buckets are for each direction. Of those, half hold one distance each, and the rest widen logarithmically. */
function bucketOf(offset: number, config: T5Config): number {
  const { relative_attention_num_buckets: buckets, relative_attention_max_distance: farthest } = config;
  const [half, exact, distance] = [buckets / 2, buckets / 4, Math.abs(offset)];
  const widened = exact + Math.floor((Math.log2(distance / exact) / Math.log2(farthest / exact)) * exact);
  return (offset > 0 ? half : 0) + (distance < exact ? distance : Math.min(widened, half - 1));
}

class T5Graph {
  constructor(
    private readonly graph: GraphWriter,
    private readonly config: T5Config,
    private readonly weights: Weights,
    private readonly precision: Precision,
  ) {}

  /** [1, pieces, width] */
  encoder(): string {
    const { graph } = this;
    const ids = graph.input('ids', 'int32', [1, 'pieces']);
    const bias = this.positionBias(graph.input('positions', 'int32', ['pieces']));
    let hidden = graph.op('Gather', [graph.constant(this.weights.read('shared.weight')), ids]);
    for (let layer = 0; layer < this.config.num_layers; layer++) {
      const block = `encoder.block.${layer}.layer`;
      const own = this.dense(this.norm(hidden, `${block}.0.layer_norm`), `${block}.0.SelfAttention`, 'q', 'k', 'v');
      hidden = this.addDense(hidden, this.attend(own, bias), `${block}.0.SelfAttention`, 'o');
      hidden = this.feedForward(hidden, `${block}.1`);
    }
    return this.norm(hidden, 'encoder.final_layer_norm');
  }

  /** [1, 1, width] */
  firstDecoderStep(encoded: string): string {
    const start = rowOf(this.weights.read('shared.weight'), this.config.decoder_start_token_id).slice();
    let hidden = this.graph.constant({ shape: [1, 1, start.length], data: start });
    for (let layer = 0; layer < this.config.num_decoder_layers; layer++) {
      const block = `decoder.block.${layer}.layer`;
      // A lone piece attends wholly to itself.
      const [value] = this.dense(this.norm(hidden, `${block}.0.layer_norm`), `${block}.0.SelfAttention`, 'v');
      hidden = this.addDense(hidden, value, `${block}.0.SelfAttention`, 'o');
      const query = this.dense(this.norm(hidden, `${block}.1.layer_norm`), `${block}.1.EncDecAttention`, 'q');
      const attended = this.attend([...query, ...this.dense(encoded, `${block}.1.EncDecAttention`, 'k', 'v')]);
      hidden = this.addDense(hidden, attended, `${block}.1.EncDecAttention`, 'o');
      hidden = this.feedForward(hidden, `${block}.2`);
    }
    return this.norm(hidden, 'decoder.final_layer_norm');
  }

  /** [1, heads, pieces, pieces], which every layer adds to its attention. */
  private positionBias(positions: string): string {
    const { graph, config } = this;
    const farthest = config.relative_attention_max_distance;
    const whole = (value: number): string => graph.constant({ shape: [], data: Int32Array.of(value) });
    const offsets = graph.op('Sub', [positions, graph.op('Unsqueeze', [positions, graph.integers(1)])]);
    const places = graph.op('Clip', [graph.op('Add', [offsets, whole(farthest)]), whole(0), whole(2 * farthest)]);
    const data = Int32Array.from({ length: 2 * farthest + 1 }, (_, place) => bucketOf(place - farthest, config));
    const buckets = graph.op('Gather', [graph.constant({ shape: [data.length], data }), places]);
    const table = this.weights.read('encoder.block.0.layer.0.SelfAttention.relative_attention_bias.weight');
    const byHead = graph.op('Transpose', [graph.op('Gather', [graph.constant(table), buckets])], { perm: [2, 0, 1] });
    return graph.op('Unsqueeze', [byHead, graph.integers(0)]);
  }

  /** T5 does not scale its scores. */
  private attend(queryKeyValue: string[], bias?: string): string {
    const inputs = bias ? [...queryKeyValue, '', '', bias] : queryKeyValue;
    const attributes = { num_heads: this.config.num_heads, scale: { float: 1 } };
    return this.graph.op('com.microsoft.MultiHeadAttention', inputs, attributes);
  }

  private feedForward(hidden: string, prefix: string): string {
    const layers = `${prefix}.DenseReluDense`;
    const [gate, value] = this.dense(this.norm(hidden, `${prefix}.layer_norm`), layers, 'wi_0', 'wi_1');
    const gated = this.graph.op('Mul', [this.graph.op('com.microsoft.FastGelu', [gate]), value]);
    return this.addDense(hidden, gated, layers, 'wo');
  }

  private norm(hidden: string, name: string): string {
    const gain = this.graph.constant(this.weights.read(`${name}.weight`));
    const attributes = { axis: -1, epsilon: { float: this.config.layer_norm_epsilon } };
    return this.graph.op('SimplifiedLayerNormalization', [hidden, gain], attributes);
  }

  private dense(input: string, prefix: string, ...names: string[]): string[] {
    const matrices = names.map((name) => this.weights.read(`${prefix}.${name}.weight`));
    return linears(this.graph, input, matrices, this.precision);
  }

  private addDense(hidden: string, input: string, prefix: string, name: string): string {
    return this.graph.op('Add', [hidden, ...this.dense(input, prefix, name)]);
  }
}

/** From one sequence to its `margin`: the logit of one answer less that of the other. */
export function addAnswerGraph(
  graph: GraphWriter,
  files: BackboneFiles,
  answers: LargeSpec['answers'],
  precision: Precision,
): void {
  const config = configSpec.parse(JSON.parse(readFileSync(files.config, 'utf8')));
  const weights = openSafetensors(files.weights);
  const network = new T5Graph(graph, config, weights, precision);
  const vocabulary = weights.read('lm_head.weight');
  const data = rowOf(vocabulary, answers.same).slice();
  addScaled(data, rowOf(vocabulary, answers.different), -1);
  const step = network.firstDecoderStep(network.encoder());
  // No MatMul, whose last bits depend on whether a session packs its weights.
  graph.output(
    'margin',
    graph.op('ReduceSum', [graph.op('Mul', [step, graph.constant({ shape: [data.length], data })])]),
  );
}

export function answerFeeds(ids: number[]): Feeds {
  return {
    ids: { shape: [1, ids.length], data: Int32Array.from(ids) },
    positions: { shape: [ids.length], data: Int32Array.from(ids.keys()) },
  };
}
