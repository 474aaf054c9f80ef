import { floatsOf } from '@samesay/math';
import { batchesOf, mapInOrder } from '@samesay/system';
import { isCanonical, swap, TEXT_RULES, type Pair } from '@samesay/text';
import { Checkpoint, digestOf, type ScoredEdge } from './checkpoint';
import type { MatchingPlan, MatchingRun } from './plan';
import type { Verified } from './shard-reader';

export interface ModelWork {
  /** Distinct texts, and how many of them an earlier run had encoded. */
  texts: number;
  textsReused: number;
  /** Pairs that the result rests on, and how many of them an earlier run had verified. */
  verifications: number;
  verificationsReused: number;
  flags: Record<string, number>;
  /** Set when the model is for English and texts are plainly not, with their number. Only equal ones are matched. */
  notEnglish?: true;
  unreadTexts?: number;
  otherLanguages?: MatchingPlan['otherLanguages'];
}

/** Follows the pairs that the model has to read. */
export type OnRead = (done: number, total: number) => void;

const SHARD_TEXTS = 1024;
const SHARD_PAIRS = 256;

function keyOf(pair: Pair): string {
  const { a, b } = isCanonical(pair) ? pair : swap(pair);
  return digestOf([a, b]);
}

/** A run's model work, cut into shards and counted. Nothing that its checkpoint holds is read again. */
export class RunReader {
  readonly work: ModelWork;
  private readonly edges: Map<string, Verified> = new Map();
  private readonly encoded: Record<'all' | 'reused', number> = { all: 0, reused: 0 };

  private constructor(
    texts: number,
    private readonly run: MatchingRun,
    private readonly checkpoint: Checkpoint,
  ) {
    this.work = { texts, textsReused: 0, verifications: 0, verificationsReused: 0, flags: {} };
  }

  /** The run's distinct texts name its checkpoint. */
  static async open(texts: string[], run: MatchingRun): Promise<RunReader> {
    const { sense, compare, precision, restart, vectorModel, unread, otherLanguages } = run.plan;
    const { model, otherLanguageModel, full, thorough, skipSyntax } = compare;
    const verifying = [sense, TEXT_RULES, model, otherLanguageModel, full, thorough, skipSyntax].join(' ');
    const checkpoint = await Checkpoint.open(texts, `${vectorModel} ${precision}`, verifying, restart);
    const reader = new RunReader(texts.length, run, checkpoint);
    if (unread?.size) Object.assign(reader.work, { notEnglish: true, unreadTexts: unread.size });
    if (otherLanguages) reader.work.otherLanguages = otherLanguages;
    for await (const [key, found] of checkpoint.edges()) reader.edges.set(key, found);
    return reader;
  }

  readonly embed = async (given: string[]): Promise<Float32Array[]> => {
    const { reader, plan, signal, onProgress } = this.run;
    // Shortest first, since texts of one length are encoded together.
    const texts = [...new Set(given)].sort((x, y) => x.length - y.length || (x < y ? -1 : 1));
    const embed = async (shard: string[]): Promise<[string, Float32Array][]> => {
      let bytes = await this.checkpoint.vectors(shard);
      if (bytes) this.encoded.reused += shard.length;
      else {
        bytes = await reader.embed(shard, plan.vectorModel, { signal });
        await this.checkpoint.keepVectors(shard, bytes);
      }
      const floats = floatsOf(bytes);
      const width = floats.length / shard.length;
      return shard.map((text, row) => [text, floats.subarray(row * width, (row + 1) * width)]);
    };
    const vectors = new Map<string, Float32Array>();
    const shards = batchesOf(texts, SHARD_TEXTS, ({ length }) => length);
    onProgress({ phase: 'Encoding', done: 0, total: texts.length });
    for await (const shard of mapInOrder(shards, reader.atOnce, embed)) {
      for (const [text, vector] of shard) vectors.set(text, vector);
      onProgress({ phase: 'Encoding', done: vectors.size, total: texts.length });
    }
    // A sense may encode a text in several parts.
    this.encoded.all += texts.length;
    this.work.textsReused = Math.round((this.work.texts * this.encoded.reused) / (this.encoded.all || 1));
    return given.map((text) => vectors.get(text) as Float32Array);
  };

  readonly read = async (pairs: Pair[], onRead?: OnRead): Promise<Verified[]> => {
    const { reader, plan, signal } = this.run;
    const keys = pairs.map(keyOf);
    const unread = [...new Map(keys.flatMap((key, at) => (this.edges.has(key) ? [] : [[key, pairs[at]] as const])))];
    const shards = batchesOf(unread, SHARD_PAIRS, ([, { a, b }]) => a.length + b.length);
    const read = async (shard: typeof unread): Promise<ScoredEdge[]> => {
      const asked = shard.map(([, { a, b }]) => ({ a, b }));
      const found = await reader.verify(asked, plan, { signal });
      const edges = shard.map(([key], index): ScoredEdge => [key, found[index]]);
      // A later run may have a parser.
      await this.checkpoint.keepEdges(edges.filter(([, { flags }]) => !flags.includes('parser-unavailable')));
      return edges;
    };
    let done = 0;
    onRead?.(done, unread.length);
    for await (const edges of mapInOrder(shards, reader.atOnce, read)) {
      for (const [key, found] of edges) this.edges.set(key, found);
      done += edges.length;
      onRead?.(done, unread.length);
    }

    const { work } = this;
    work.verifications += pairs.length;
    work.verificationsReused += pairs.length - unread.length;
    const found = keys.map((key) => this.edges.get(key) as Verified);
    for (const flag of found.flatMap(({ flags }) => flags)) work.flags[flag] = (work.flags[flag] ?? 0) + 1;
    return found;
  };
}
