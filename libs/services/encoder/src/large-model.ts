import {
  CachedGraph,
  Tokenizer,
  answerFeeds,
  obtainBackbone,
  promptIds,
  type LargeSpec,
  type Model,
  type Precision,
  type SessionPool,
} from '@samesay/model';
import type { Pair } from '@samesay/text';

// Packed for the kernels, the weights are read a quarter faster, but each thread then holds 700 MB of its own.
const MOST_PACKED_COPIES = 2;

/** The language model that a last stage asks whether two texts mean the same. */
export class LargeModel {
  private constructor(
    readonly graph: CachedGraph,
    private readonly tokenizer: Tokenizer,
    private readonly question: string,
    private readonly precision: Precision,
    private readonly pool: SessionPool,
  ) {}

  static async load(model: Model, spec: LargeSpec, precision: Precision, pool: SessionPool): Promise<LargeModel> {
    const tokenizer = await Tokenizer.load((await obtainBackbone(spec.backbone)).tokenizer, { segmentTypes: 0 });
    return new LargeModel(new CachedGraph('large', model, precision), tokenizer, spec.question, precision, pool);
  }

  /** Each pair has a run to itself, so none can affect another. */
  async margins(pairs: Pair[], signal?: AbortSignal): Promise<number[]> {
    const path = await this.graph.path();
    const sharesWeights = this.pool.size > MOST_PACKED_COPIES || this.precision === 'fp32';
    return Promise.all(
      pairs.map(async (pair) => {
        const feeds = answerFeeds(await promptIds(this.tokenizer, pair, this.question));
        return (await this.pool.run(path, feeds, signal, sharesWeights)).margin.data[0];
      }),
    );
  }
}
