import type { MeasuredPair } from '@samesay/compare';
import { dot, floatsOf, rowOf } from '@samesay/math';
import { batchesOf, mapInOrder } from '@samesay/system';
import { isCanonical, swap, TEXT_RULES, type Pair } from '@samesay/text';
import { Checkpoint, digestOf, type ScoredEdge } from './checkpoint';
import type { MatchingPlan, MatchingRun } from './plan';
import { LEAST_SHARD, type ShardReader, type Verified } from './shard-reader';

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

/** A step waits for its slowest shard, so a small one is cut into as many as run at once. */
function shardSize(items: number, most: number, { atOnce }: ShardReader): number {
  return Math.min(Math.max(Math.ceil(items / atOnce), LEAST_SHARD), most);
}

function keyOf(pair: Pair): string {
  const { a, b } = isCanonical(pair) ? pair : swap(pair);
  return digestOf([a, b]);
}

/** A run's model work, cut into shards and counted. Nothing that its checkpoint holds is read again. */
export class RunReader {
  readonly work: ModelWork;
  private readonly edges: Map<string, Verified> = new Map();
  private readonly vectors: Map<string, Float32Array> = new Map();
  /** How many of those this run had to make. */
  private encoded: number = 0;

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
    for await (const [digests, bytes] of checkpoint.vectors()) reader.addVectors(digests, bytes);
    for await (const [key, found] of checkpoint.edges()) reader.edges.set(key, found);
    return reader;
  }

  readonly embed = async (given: string[]): Promise<Float32Array[]> => {
    const { reader, plan, signal, onProgress } = this.run;
    const digests = given.map((text) => digestOf([text]));
    const distinct = [...new Map(digests.map((digest, at) => [digest, given[at]]))];
    // Shortest first, since texts of one length are encoded together.
    const unseen = distinct.filter(([digest]) => !this.vectors.has(digest)).sort(([, x], [, y]) => x.length - y.length);
    const embed = async (shard: typeof unseen): Promise<number> => {
      const [own, texts] = [shard.map(([digest]) => digest), shard.map(([, text]) => text)];
      const bytes = await reader.embed(texts, plan.vectorModel, { signal });
      await this.checkpoint.keepVectors(own, bytes);
      this.addVectors(own, bytes);
      return shard.length;
    };
    const shards = batchesOf(unseen, shardSize(unseen.length, SHARD_TEXTS, reader), ([, { length }]) => length);
    let done = 0;
    onProgress({ phase: 'Encoding', done, total: unseen.length });
    for await (const count of mapInOrder(shards, reader.atOnce, embed))
      onProgress({ phase: 'Encoding', done: (done += count), total: unseen.length });
    // A sense may encode a text in several parts, or not at all.
    this.encoded += unseen.length;
    const reusedShare = this.vectors.size > 0 ? 1 - this.encoded / this.vectors.size : 0;
    this.work.textsReused = Math.round(this.work.texts * reusedShare);
    return digests.map((digest) => this.vectors.get(digest) as Float32Array);
  };

  readonly read = async (pairs: Pair[], onRead?: OnRead): Promise<Verified[]> => {
    const { reader, plan, signal } = this.run;
    const keys = pairs.map(keyOf);
    const unread = [...new Map(keys.flatMap((key, at) => (this.edges.has(key) ? [] : [[key, pairs[at]] as const])))];
    const shards = batchesOf(
      unread,
      shardSize(unread.length, SHARD_PAIRS, reader),
      ([, { a, b }]) => a.length + b.length,
    );
    const read = async (shard: typeof unread): Promise<ScoredEdge[]> => {
      const asked = shard.map(([, pair]) => this.measured(pair));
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

  private measured({ a, b }: Pair): MeasuredPair {
    const [x, y] = [a, b].map((text) => this.vectors.get(digestOf([text])));
    return { a, b, cosine: x && y && dot(x, y) };
  }

  private addVectors(digests: string[], bytes: Uint8Array): void {
    const floats = floatsOf(bytes);
    const matrix = { shape: [digests.length, floats.length / digests.length], data: floats };
    digests.forEach((digest, row) => this.vectors.set(digest, rowOf(matrix, row)));
  }
}
