import { dot, floatsOf } from '@samesay/math';
import { isEnglish, type VectorBlock } from '@samesay/model';
import { SamesayError, setting, type Call } from '@samesay/system';
import { isCanonical, isForeignPair, type Forest, type Pair } from '@samesay/text';
import { Coalescer } from './coalescer';
import { knownCosine } from './known-cosines';
import { pinOtherLanguageModel, type ModelDescription, type ModelPinner, type PinnedModel } from './pin-model';
import { Flag, type CompareOptions, type TreeEvidence } from './verdict';

type Method<Request, Response> = (request: Request & { modelHash: string }, call?: Call) => Promise<Response>;
type Split = Record<'passagesA' | 'passagesB' | 'unknown', string[]>;

export interface Encoder {
  describeModel(request: { model: string }): Promise<ModelDescription>;
  embed: Method<{ texts: string[] }, { vectors: Uint8Array[] }>;
  findNearest: Method<VectorBlock, { neighbours: Uint8Array }>;
  splitPair: Method<{ pair: Pair; maxPieces: number }, Split>;
  encodePairs: Method<{ pairs: Pair[] }, { margins: number[] }>;
  askLargeModel: Method<{ pairs: Pair[] }, { margins: number[] }>;
}

export interface SyntaxScore extends TreeEvidence {
  encoderMargin: number;
  syntaxMargin?: number;
  sentential: number[];
  distance: number[];
}

/** The networks and the parser: the services' handlers in this process, or their clients. */
export interface ModelServices {
  encoder: Encoder;
  parser: {
    parse(
      request: { texts: string[]; maxSentenceWords: number; conllu?: boolean },
      call?: Call,
    ): Promise<{ forests: Forest[] }>;
  };
  scorer: { score: Method<{ pair: Pair; forestA: Forest; forestB: Forest; explain: boolean }, SyntaxScore> };
}

/** Both trees, or the flag that says why there are none. */
type Parses = { forests: Forest[] } | { flag: Flag };

// More than any backbone adds around a pair.
const SPECIAL_PIECES = 8;

/** The three services as one request sees them: with its model, its options and its deadline. */
export class CompareContext {
  private readonly cosines: Coalescer<Pair, number> = new Coalescer(async (pairs) => {
    const vectors = await this.embed(pairs.flatMap(({ a, b }) => [a, b]));
    return pairs.map((_, index) => dot(vectors[2 * index], vectors[2 * index + 1]));
  });
  private readonly margins: Coalescer<Pair, number> = new Coalescer(
    async (pairs) =>
      (await this.services.encoder.encodePairs({ modelHash: this.model.modelHash, pairs }, this.call)).margins,
  );
  private other?: Promise<CompareContext>;

  constructor(
    private readonly services: ModelServices,
    private readonly pin: ModelPinner,
    readonly model: PinnedModel,
    readonly options: CompareOptions,
    readonly call?: Call,
  ) {}

  /** This request with the model that is to judge the pair. The one for other languages is loaded only when needed. */
  async forPair(pair: Pair): Promise<{ context: CompareContext; isReadable: boolean }> {
    const { services, pin, model, options, call } = this;
    if (!isEnglish(model.manifest.language) || pair.a === pair.b || !(await isForeignPair(pair)))
      return { context: this, isReadable: true };
    const name = options.otherLanguageModel ?? model.otherLanguageModel;
    if (!name) return { context: this, isReadable: false };
    this.other ??= pinOtherLanguageModel(name, pin).then(
      (other) => new CompareContext(services, pin, other, options, call),
    );
    const context = await this.other;
    return { context, isReadable: !isEnglish(context.model.manifest.language) };
  }

  async embed(texts: string[]): Promise<Float32Array[]> {
    const { vectors } = await this.services.encoder.embed({ modelHash: this.model.modelHash, texts }, this.call);
    return vectors.map(floatsOf);
  }

  /** The passages of each text, if the pair is too long for one pass, and what the tokeniser cannot read of it. */
  async split(pair: Pair): Promise<Split> {
    const maxPieces = Math.min(setting('SAMESAY_MAX_PAIR_PIECES'), this.model.maxPieces);
    // An ASCII character is at most one piece, which settles most pairs without a call.
    const both = pair.a + pair.b;
    if (both.length + SPECIAL_PIECES <= maxPieces && Buffer.byteLength(both) === both.length)
      return { passagesA: [], passagesB: [], unknown: [] };
    return this.services.encoder.splitPair({ modelHash: this.model.modelHash, pair, maxPieces }, this.call);
  }

  async cosine(pair: Pair): Promise<number> {
    // Rounding can take it a little past 1.
    return Math.min(knownCosine(pair, this.model.modelHash, this.call) ?? (await this.cosines.ask(pair)), 1);
  }

  encode(pair: Pair): Promise<number> {
    return this.margins.ask(pair);
  }

  async askLargeModel(pairs: Pair[]): Promise<number[]> {
    return (await this.services.encoder.askLargeModel({ modelHash: this.model.modelHash, pairs }, this.call)).margins;
  }

  async parse({ a, b }: Pair): Promise<Parses> {
    try {
      const { forests } = await this.services.parser.parse(
        {
          texts: [a, b],
          maxSentenceWords: setting('SAMESAY_MAX_SENTENCE_WORDS'),
          conllu: this.model.manifest.pair?.parser === 'conllu',
        },
        this.call,
      );
      const incomplete = forests.some(({ skippedSentences, words }) => skippedSentences > 0 || words.length === 0);
      return incomplete ? { flag: Flag.SYNTAX_SKIPPED } : { forests };
    } catch (error) {
      const parserIsDown = error instanceof SamesayError && error.kind === 'unavailable' && !this.call?.signal?.aborted;
      if (parserIsDown && this.options.allowFallback) return { flag: Flag.PARSER_UNAVAILABLE };
      throw error;
    }
  }

  score(pair: Pair, [forestA, forestB]: Forest[], explain: boolean = false): Promise<SyntaxScore> {
    return this.services.scorer.score({ modelHash: this.model.modelHash, pair, forestA, forestB, explain }, this.call);
  }

  /** Whether the model reads this pair with its texts exchanged. */
  swaps(pair: Pair): boolean {
    return this.model.manifest.pair?.order !== 'given' && !isCanonical(pair);
  }
}
