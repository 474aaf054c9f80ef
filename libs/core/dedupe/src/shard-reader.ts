import {
  compareAll,
  Flag,
  flagName,
  withCosines,
  type CompareOptions,
  type Engine,
  type MeasuredPair,
  type Outcome,
} from '@samesay/compare';
import { floatsOf } from '@samesay/math';
import type { VectorBlock } from '@samesay/model';
import { batchesOf, type Call } from '@samesay/system';
import { excerptsOf, termOverlap, type Excerpt } from './request/reading';
import type { Sense } from './senses';

/** `compare.model` is a hash. */
export interface Scoring {
  sense: Sense;
  compare: CompareOptions;
  /** The hash of the model that gives the vectors. */
  vectorModel: string;
}

export interface Verified {
  probability: number;
  /** By `flagName`, or "unread" for a pair over a limit, which scores 0. */
  flags: string[];
  /** Under `request`, of the excerpt that was read. */
  cover?: number;
  overlap?: number;
}

/** Does a run's model work, a shard at a time. No answer depends on what else is in its shard. */
export interface ShardReader {
  /** How many shards to ask for at once. */
  atOnce: number;
  /** The texts' vectors, end to end. */
  embed(texts: string[], modelHash: string, call?: Call): Promise<Uint8Array>;
  /** [queries, count, 2] floats: a target's row and its cosine, the nearest first. */
  nearest(block: VectorBlock, modelHash: string, call?: Call): Promise<Uint8Array>;
  verify(pairs: MeasuredPair[], scoring: Scoring, call?: Call): Promise<Verified[]>;
}

/** Fewer texts or pairs are done sooner than they are queued and fetched. */
export const LEAST_SHARD = 32;

const TEXTS_A_CALL = 512;

export function directReader(engine: Pick<Engine, 'comparer' | 'encoder'>): ShardReader {
  return {
    // The second keeps the workers busy while the first ends.
    atOnce: 2,
    async embed(texts, modelHash, call) {
      return Buffer.concat((await engine.encoder.embed({ modelHash, texts }, call)).vectors);
    },
    nearest: async (block, modelHash, call) =>
      (await engine.encoder.findNearest({ modelHash, ...block }, call)).neighbours,
    verify: async (pairs, scoring, call) => (await readPairs(engine, pairs, scoring, call)).map(verifiedOf),
  };
}

export type PairReading = Outcome & Pick<Verified, 'cover' | 'overlap'>;

export function verifiedOf({ verdict, cover, overlap }: PairReading): Verified {
  return { cover, overlap, probability: verdict?.probability ?? 0, flags: verdict?.flags.map(flagName) ?? ['unread'] };
}

/** The pair model's outcome for each pair, in order. Under `request` it reads an excerpt, and nothing is parsed. */
export async function readPairs(
  { comparer, encoder }: Pick<Engine, 'comparer' | 'encoder'>,
  pairs: MeasuredPair[],
  { sense, compare, vectorModel }: Scoring,
  call?: Call,
): Promise<PairReading[]> {
  if (sense !== 'request') return compareAll(comparer, pairs, compare, withCosines(pairs, vectorModel, call));
  const excerpts: Excerpt[] = await excerptsOf(pairs, async (all) => {
    const vectors: Uint8Array[] = [];
    for await (const texts of batchesOf(all, TEXTS_A_CALL, ({ length }) => length))
      vectors.push(...(await encoder.embed({ modelHash: vectorModel, texts }, call)).vectors);
    return vectors.map(floatsOf);
  });
  const read = excerpts.map(({ a, b }) => ({ a, b }));
  const clauses = excerpts.flatMap(({ weakest }) => weakest ?? []);
  const outcomes = await compareAll(comparer, read.concat(clauses), { ...compare, skipSyntax: true }, call);
  let next = read.length;
  return excerpts.map(({ cover, weakest }, at) => {
    const [whole, clause] = [outcomes[at], weakest && outcomes[next++]];
    const isLower = clause?.verdict && whole.verdict && clause.verdict.probability < whole.verdict.probability;
    // One clause is too little to tell a language by.
    const outcome = isLower && !clause.verdict?.flags.includes(Flag.NOT_ENGLISH) ? clause : whole;
    return { ...outcome, cover, overlap: termOverlap(read[at]) };
  });
}
