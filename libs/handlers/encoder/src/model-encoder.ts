import {
  Tokenizer,
  readConfig,
  sequenceFeeds,
  splitPassages,
  windowsOf,
  type BertConfig,
  type PairSequence,
  type Sequence,
} from '@samesay/bert';
import { SamesayError } from '@samesay/errors';
import { marginOf } from '@samesay/lsse';
import { backbonesOf, CachedGraph, obtainBackbone, type Backbone, type Model } from '@samesay/models';
import type { Precision, SessionPool } from '@samesay/onnx';
import { addScaled, unitLength, type Tensor } from '@samesay/tensors';
import type { Pair } from '@samesay/text';

interface Reader {
  config: BertConfig;
  tokenizer: Tokenizer;
}

/** A pair, read as far as the [CLS] head. */
export interface Encoding {
  sequence: PairSequence;
  margin: number;
  /** Before the last layer. */
  hidden: Tensor;
}

// A short text alone is too few rows to keep the matrix kernels busy. Many more than this fall out of the CPU's cache.
const PIECES_PER_RUN: number = 128;

function batchesOfOneLength(sequences: Sequence[]): Sequence[][] {
  const batches: Sequence[][] = [];
  for (const sequence of sequences.toSorted((x, y) => x.ids.length - y.ids.length)) {
    const { length } = sequence.ids;
    const last = batches.at(-1);
    if (last?.[0].ids.length === length && (last.length + 1) * length <= PIECES_PER_RUN) last.push(sequence);
    else batches.push([sequence]);
  }
  return batches;
}

async function loadReader(backbone: Backbone): Promise<Reader> {
  const files = await obtainBackbone(backbone);
  const config = readConfig(files.config);
  return { config, tokenizer: await Tokenizer.load(files.tokenizer, config) };
}

/** One model's two backbones. */
export class ModelEncoder {
  private readonly graphs: Record<'sentence' | 'pair' | 'pieces', CachedGraph>;

  private constructor(
    readonly model: Model,
    readonly precision: Precision,
    private readonly pool: SessionPool,
    private readonly sentences: Reader,
    private readonly pairs: Reader,
  ) {
    const graph = (kind: keyof typeof this.graphs): CachedGraph => new CachedGraph(kind, model, precision);
    this.graphs = { sentence: graph('sentence'), pair: graph('pair'), pieces: graph('pieces') };
  }

  static async load(model: Model, precision: Precision, pool: SessionPool): Promise<ModelEncoder> {
    // One backbone may serve both, and a multilingual tokeniser takes seconds to load.
    const [pairs, sentences = pairs] = await Promise.all(backbonesOf(model.manifest).map(loadReader));
    return new ModelEncoder(model, precision, pool, sentences, pairs);
  }

  get maxPieces(): number {
    return this.pairs.config.maxPieces;
  }

  /** Writes any graph that is not yet cached, so that no call has to wait for one. */
  async prepare(): Promise<void> {
    const graphs = this.model.manifest.pair ? Object.values(this.graphs) : [this.graphs.sentence];
    await Promise.all(graphs.map((graph) => graph.path()));
  }

  /** For each text, the mean of every piece's vector, at unit length. */
  async embed(texts: string[], signal?: AbortSignal): Promise<Float32Array[]> {
    const { config, tokenizer } = this.sentences;
    const limit = Math.min(this.model.manifest.sentenceEncoder.maxPieces, config.maxPieces) - tokenizer.singleOverhead;
    const windows = await Promise.all(
      texts.map(async (text) => windowsOf(await tokenizer.split(text), limit).map((ids) => tokenizer.single(ids))),
    );
    const path = await this.graphs.sentence.path();
    const sums = new Map<Sequence, Float32Array>();
    const read = async (batch: Sequence[]): Promise<void> => {
      const { sum } = await this.pool.run(path, sequenceFeeds(batch, config), signal);
      batch.forEach((sequence, row) =>
        sums.set(sequence, sum.data.subarray(row * config.width, (row + 1) * config.width)),
      );
    };
    await Promise.all(batchesOfOneLength(windows.flat()).map(read));
    return windows.map((sequences) => {
      const total = new Float32Array(config.width);
      for (const sequence of sequences) addScaled(total, sums.get(sequence) as Float32Array, 1);
      return unitLength(total);
    });
  }

  /** The passages of each text, or none if the pair fits in `maxPieces`. */
  async split(pair: Pair, maxPieces: number): Promise<[string[], string[]]> {
    const { tokenizer } = this.pairs;
    const limit = Math.min(maxPieces || Infinity, this.maxPieces);
    if ((await this.sequenceOf(pair)).ids.length <= limit) return [[], []];
    const each = Math.floor((limit - tokenizer.pairOverhead) / 2);
    return Promise.all([splitPassages(tokenizer, pair.a, each), splitPassages(tokenizer, pair.b, each)]);
  }

  async encode(pair: Pair, signal?: AbortSignal): Promise<Encoding> {
    const sequence = await this.sequenceOf(pair);
    if (sequence.ids.length > this.maxPieces) {
      throw new SamesayError(
        'too-large',
        `The pair has ${sequence.ids.length} pieces, over the backbone's ${this.maxPieces}. Split it first.`,
      );
    }
    const { logits, hidden } = await this.pool.run(
      await this.graphs.pair.path(),
      sequenceFeeds(sequence, this.pairs.config),
      signal,
    );
    return { sequence, hidden, margin: marginOf(logits) };
  }

  /** [1, pieces, width] */
  async pieces({ hidden }: Encoding, signal?: AbortSignal): Promise<Tensor> {
    return (await this.pool.run(await this.graphs.pieces.path(), { hidden }, signal)).pieces;
  }

  private async sequenceOf({ a, b }: Pair): Promise<PairSequence> {
    const { tokenizer } = this.pairs;
    return tokenizer.pair(...(await Promise.all([tokenizer.split(a), tokenizer.split(b)])));
  }
}
