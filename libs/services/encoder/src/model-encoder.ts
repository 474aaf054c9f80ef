import { addScaled, unitLength, type Tensor } from '@samesay/math';
import {
  Tokenizer,
  readConfig,
  splitPassages,
  unknownParts,
  windowsOf,
  withPruning,
  backbonesOf,
  CachedGraph,
  findNearest,
  obtainBackbone,
  pieceVectors,
  type BertConfig,
  type PrunedPair,
  type PrunedSequence,
  type PairSequence,
  type Backbone,
  type Model,
  type Packer,
  type Precision,
  type SessionPool,
  type VectorBlock,
} from '@samesay/model';
import { SamesayError } from '@samesay/system';
import type { Pair } from '@samesay/text';
import { LargeModel } from './large-model';
import { pairPacker, sentencePacker } from './packers';

interface Reader {
  config: BertConfig;
  tokenizer: Tokenizer;
}

export interface EncodedPieces {
  sequence: PairSequence;
  margin: number;
  /** [pieces, width] */
  pieces: Tensor;
}

async function loadReader(backbone: Backbone): Promise<Reader> {
  const files = await obtainBackbone(backbone);
  const config = readConfig(files.config);
  return { config, tokenizer: await Tokenizer.load(files.tokenizer, config) };
}

/** One model's backbones. */
export class ModelEncoder {
  private readonly graphs: Record<'sentence' | 'nearest' | 'pair' | 'pieces', CachedGraph>;
  private sentencePacker?: Packer<PrunedSequence, Float32Array>;
  private pairPacker?: Packer<PrunedSequence, number>;

  private constructor(
    readonly model: Model,
    readonly precision: Precision,
    private readonly pool: SessionPool,
    private readonly sentences: Reader,
    private readonly pairs: Reader,
    private readonly large?: LargeModel,
  ) {
    const graph = (kind: keyof typeof this.graphs): CachedGraph => new CachedGraph(kind, model, precision);
    this.graphs = {
      sentence: graph('sentence'),
      nearest: graph('nearest'),
      pair: graph('pair'),
      pieces: graph('pieces'),
    };
  }

  static async load(model: Model, precision: Precision, pool: SessionPool): Promise<ModelEncoder> {
    // One backbone may serve both, and a multilingual tokeniser takes seconds to load.
    const { large: spec, ...encoders } = model.manifest;
    const [pairs, sentences = pairs] = await Promise.all(backbonesOf(encoders).map(loadReader));
    const large = spec && (await LargeModel.load(model, spec, precision, pool));
    return new ModelEncoder(model, precision, pool, sentences, pairs, large);
  }

  get maxPieces(): number {
    return this.pairs.config.maxPieces;
  }

  /** Writes any graph that is not yet cached, so that no call has to wait for one. */
  async prepare(): Promise<void> {
    const { sentence, nearest } = this.graphs;
    const graphs = this.model.manifest.pair ? Object.values(this.graphs) : [sentence, nearest];
    await Promise.all([...graphs, this.large?.graph].map((graph) => graph?.path()));
  }

  /** For each text, the mean of every piece's vector, at unit length. */
  async embed(texts: string[], signal?: AbortSignal): Promise<Float32Array[]> {
    const { config, tokenizer } = this.sentences;
    const limit = Math.min(this.model.manifest.sentenceEncoder.maxPieces, config.maxPieces) - tokenizer.singleOverhead;
    const windows = await Promise.all(
      (await tokenizer.idsOf(texts)).map(async (ids, at) =>
        ids.length <= limit ? [ids] : windowsOf(await tokenizer.split(texts[at]), limit),
      ),
    );
    const path = await this.graphs.sentence.path();
    const packer = (this.sentencePacker ??= sentencePacker(path, config, this.precision));
    return Promise.all(
      windows.map(async (own) => {
        const sequences = own.map((ids) => tokenizer.single(ids));
        const total = new Float32Array(config.width);
        for (const sum of await Promise.all(sequences.map((sequence) => this.pool.runPacked(packer, sequence, signal))))
          addScaled(total, sum, 1);
        return unitLength(total);
      }),
    );
  }

  async nearest(block: VectorBlock, signal?: AbortSignal): Promise<Float32Array> {
    const path = await this.graphs.nearest.path();
    return findNearest((feeds) => this.pool.run(path, feeds, signal), block);
  }

  /** The passages of each text, or none if the pair fits in `maxPieces`. */
  async split(pair: Pair, maxPieces: number): Promise<[string[], string[]]> {
    const { tokenizer } = this.pairs;
    const limit = Math.min(maxPieces || Infinity, this.maxPieces);
    if ((await this.sequenceOf(pair)).ids.length <= limit) return [[], []];
    const each = Math.floor((limit - tokenizer.pairOverhead) / 2);
    return Promise.all([splitPassages(tokenizer, pair.a, each), splitPassages(tokenizer, pair.b, each)]);
  }

  async unknown({ a, b }: Pair): Promise<string[]> {
    const parts = await Promise.all([a, b].map((text) => unknownParts(this.pairs.tokenizer, text)));
    return [...new Set(parts.flat())].sort();
  }

  /** The [CLS] head's margin for each pair. */
  async encode(pairs: Pair[], signal?: AbortSignal): Promise<number[]> {
    const sequences = await Promise.all(pairs.map((pair) => this.readable(pair)));
    const path = await this.graphs.pair.path();
    const packer = (this.pairPacker ??= pairPacker(path, this.pairs.config, this.precision));
    return Promise.all(sequences.map((sequence) => this.pool.runPacked(packer, sequence, signal)));
  }

  async askLargeModel(pairs: Pair[], signal?: AbortSignal): Promise<number[]> {
    if (!this.large) throw new SamesayError('invalid-input', 'The model has no large stage. Use EncodePairs.');
    // Its attention grows with the square of a prompt's length.
    await Promise.all(pairs.map((pair) => this.readable(pair)));
    return this.large.margins(pairs, signal);
  }

  async pieces(pair: Pair, signal?: AbortSignal): Promise<EncodedPieces> {
    const sequence = await this.readable(pair);
    const vectors = await pieceVectors(
      async (graph, feeds) => this.pool.run(await this.graphs[graph].path(), feeds, signal),
      sequence,
      this.pairs.config,
      this.precision,
    );
    return { sequence, ...vectors };
  }

  private async readable(pair: Pair): Promise<PrunedPair> {
    const sequence = await this.sequenceOf(pair);
    if (sequence.ids.length > this.maxPieces) {
      throw new SamesayError(
        'too-large',
        `The pair has ${sequence.ids.length} pieces, over the backbone's ${this.maxPieces}. Split it first.`,
      );
    }
    return withPruning(pair, sequence, this.model.manifest.pair?.focus);
  }

  private async sequenceOf({ a, b }: Pair): Promise<PairSequence> {
    const { tokenizer } = this.pairs;
    return tokenizer.pair(...(await Promise.all([tokenizer.split(a), tokenizer.split(b)])));
  }
}
