// Real nearest neighbours, from crowded files and sparse ones, for fitting how much a crowd counts against a link.
import {
  CANDIDATE_COUNT,
  CANDIDATE_FLOOR,
  CROWD_COUNT,
  CROWD_FLOOR,
  Crowd,
  distinctLinks,
  nearestLinks,
  directReader,
} from '@samesay/dedupe';
import { fitLogistic, logit, seededRandom, shuffled, dot, floatsOf } from '@samesay/math';
import type { Manifest } from '@samesay/model';
import type { Embedded } from '@samesay/sdk';
import type { LabelledPair } from '@samesay/text';
import { verdictsOf } from '../benchmarks/scoring/pairs';
import type { Query } from '../pair-generator/query-recipes';

export interface Neighbours extends LabelledPair {
  cosine: number;
  crowding: number;
}

interface Pool {
  /** Each text's candidates, by the texts' places. */
  links: { a: number; b: number }[];
  describe(a: number, b: number): Omit<Neighbours, 'label'>;
}

const SEED: number = 1;
const TEXTS_A_CALL: number = 512;
/**
 * What a link of each label counts for. A wrong one in a crowded file deletes a row, and its cost is the one at which
 * about 97% of the rows removed from samples of BANKING77 train have their kept row's intent.
 */
const COSTS = { crowded: [33, 1], questions: [1, 2], sentences: [3, 6] };
// Nine in ten of the pairs that the model accepts among BANKING77 train score less.
const SUREST_LINK = 0.98;

async function poolOf(embedded: Embedded, modelHash: string, texts: string[]): Promise<Pool> {
  const { encoder } = embedded;
  const vectors: Float32Array[] = [];
  for (let first = 0; first < texts.length; first += TEXTS_A_CALL)
    vectors.push(
      ...(await encoder.embed({ modelHash, texts: texts.slice(first, first + TEXTS_A_CALL) })).vectors.map(floatsOf),
    );
  const located = vectors.map((vector) => ({ scope: '', vector }));
  const run = { reader: directReader(embedded), plan: { vectorModel: modelHash }, onProgress(): void {} };
  const nearest = await nearestLinks(located, located, { count: CROWD_COUNT, floor: CROWD_FLOOR }, run);
  const crowds = nearest.map((links) => new Crowd(links, 0, () => false));
  const candidates = nearest.flatMap((links) => links.slice(0, CANDIDATE_COUNT));
  return {
    links: distinctLinks(candidates.filter(({ cosine }) => cosine >= CANDIDATE_FLOOR)),
    describe: (a, b) => ({
      a: texts[a],
      b: texts[b],
      cosine: dot(vectors[a], vectors[b]),
      crowding: (crowds[a].crowding(b) + crowds[b].crowding(a)) / 2,
    }),
  };
}

/** The links among a sample of queries. Two of different intents are surely not the same; two of one intent may be. */
export async function amongQueries(
  embedded: Embedded,
  modelHash: string,
  queries: Query[],
  count: number,
): Promise<Neighbours[]> {
  const sample = shuffled(queries, seededRandom(SEED)).slice(0, count);
  const pool = await poolOf(
    embedded,
    modelHash,
    sample.map(({ text }) => text.trim()),
  );
  return pool.links.map(({ a, b }) => ({
    ...pool.describe(a, b),
    label: sample[a].intent === sample[b].intent ? 1 : 0,
  }));
}

/** Labelled pairs, as they lie among the pooled texts of `corpus`. */
export async function amongPooled(
  embedded: Embedded,
  modelHash: string,
  corpus: LabelledPair[],
  pairs: LabelledPair[],
): Promise<Neighbours[]> {
  const texts = [...new Set([...corpus, ...pairs].flatMap(({ a, b }) => [a, b]))];
  const places = new Map(texts.map((text, place) => [text, place]));
  const pool = await poolOf(embedded, modelHash, texts);
  return pairs
    .map(({ a, b, label }) => ({ ...pool.describe(places.get(a) as number, places.get(b) as number), label }))
    .filter(({ a, b, cosine }) => a !== b && cosine >= CANDIDATE_FLOOR);
}

/** Only a pair that the model calls the same can be a link, so only those are fitted. */
export async function fitLinks(
  { gateway }: Pick<Embedded, 'gateway'>,
  modelHash: string,
  sets: Record<keyof typeof COSTS, Neighbours[]>,
): Promise<Manifest['links']> {
  const all = (Object.keys(COSTS) as (keyof typeof COSTS)[]).flatMap((name) =>
    sets[name].map((pair) => ({ ...pair, weight: COSTS[name][pair.label] })),
  );
  const verdicts = await verdictsOf(gateway, all, { model: modelHash });
  const same = all.flatMap((pair, place) =>
    verdicts[place].paraphrase ? [{ ...pair, logOdds: logit(verdicts[place].probability) }] : [],
  );
  const [slope, cosine, crowding, bias] = fitLogistic(
    same.map((pair) => [pair.logOdds, pair.cosine, pair.crowding]),
    same.map(({ label }) => label),
    { weights: same.map(({ weight }) => weight) },
  );
  // In the units of the pair's own log-odds, so that a link follows a calibration and a threshold of the user's.
  return { cosineWeight: cosine / slope, crowdingWeight: crowding / slope, bias: bias / slope, surest: SUREST_LINK };
}
