// The encoder of BERT (Devlin et al. 2019), which RoBERTa and XLM-RoBERTa share, for serving.
// A run holds sequences of one length, so there is no padding and no mask, and none can affect another.
import { linear, type Feeds, type GraphWriter, type Precision } from '@samesay/onnx';
import { stackRows, type Weights } from '@samesay/tensors';
import { EMBEDDINGS, layerNames } from './checkpoint';
import type { BertConfig } from './config';
import type { Sequence } from './tokenizer';

/** One sequence, or several of one length. */
export function sequenceFeeds(sequences: Sequence | Sequence[], config: BertConfig): Feeds {
  const batch = [sequences].flat();
  const feed = (valuesOf: (sequence: Sequence) => number[]): Feeds[string] => ({
    shape: [batch.length, batch[0].ids.length],
    data: Int32Array.from(batch.flatMap(valuesOf)),
  });
  return {
    ids: feed(({ ids }) => ids),
    segments: feed(({ segments }) => segments),
    positions: feed(({ ids }) => ids.map((_, row) => config.firstPosition + row)),
  };
}

/** Adds the encoder's parts to a graph. Every value between them is [batch, pieces, width]. */
export class EncoderGraph {
  constructor(
    private readonly graph: GraphWriter,
    private readonly config: BertConfig,
    private readonly weights: Weights,
    private readonly precision: Precision,
  ) {}

  /** The embeddings of `sequenceFeeds`, through the first `layers` layers. */
  trunk(layers: number): string {
    const { graph } = this;
    const lookUp = (table: string, feed: string): string =>
      graph.op('Gather', [this.stored(table), graph.input(feed, 'int32', ['batch', 'pieces'])]);
    const pieces = graph.op('Add', [lookUp(EMBEDDINGS.pieces, 'ids'), lookUp(EMBEDDINGS.segments, 'segments')]);
    let hidden = this.addAndNorm(pieces, lookUp(EMBEDDINGS.positions, 'positions'), EMBEDDINGS.norm);
    for (let layer = 0; layer < layers; layer++) hidden = this.layer(layer, hidden);
    return hidden;
  }

  /** One layer's output for the rows in `asking`, which attend to all of `hidden`. */
  layer(index: number, hidden: string, asking: string = hidden): string {
    const { graph } = this;
    const names = layerNames(index);
    const projected =
      asking === hidden
        ? this.products(hidden, names.query, names.key, names.value)
        : [...this.products(asking, names.query), ...this.products(hidden, names.key, names.value)];
    const biases = stackRows([names.query, names.key, names.value].map((name) => this.weights.read(`${name}.bias`)));
    const mixed = graph.op('com.microsoft.MultiHeadAttention', [...projected, graph.constant(biases)], {
      num_heads: this.config.heads,
    });
    const middle = this.addAndNorm(this.products(mixed, names.attended)[0], asking, names.attendedNorm, names.attended);
    const widened = graph.op('com.microsoft.BiasGelu', [
      ...this.products(middle, names.widen),
      this.stored(`${names.widen}.bias`),
    ]);
    return this.addAndNorm(this.products(widened, names.narrow)[0], middle, names.outputNorm, names.narrow);
  }

  private stored(name: string): string {
    return this.graph.constant(this.weights.read(name));
  }

  /** Several dense layers of one size on one input, as a single product. Their biases are left to the next op. */
  private products(input: string, ...layers: string[]): string[] {
    const product = linear(
      this.graph,
      input,
      stackRows(layers.map((name) => this.weights.read(`${name}.weight`))),
      this.precision,
    );
    return layers.length === 1 ? [product] : this.graph.node('Split', [product], { axis: 2 }, layers.length);
  }

  /** Plain ops, since the fused SkipLayerNormalization is not vectorised on a CPU and takes six times as long. */
  private addAndNorm(input: string, skip: string, norm: string, biasOf?: string): string {
    const { graph } = this;
    const sum = graph.op('Add', [biasOf ? graph.op('Add', [input, this.stored(`${biasOf}.bias`)]) : input, skip]);
    const parameters = [this.stored(`${norm}.weight`), this.stored(`${norm}.bias`)];
    return graph.op('LayerNormalization', [sum, ...parameters], { epsilon: { float: this.config.normEpsilon } });
  }
}
