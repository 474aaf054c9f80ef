// What the default model is trained on. Every source of its weights is free for any use.
import { seededRandom, shuffled } from '@samesay/math';
import type { LabelledPair } from '@samesay/text';
import {
  apartFrom,
  distinctPairs,
  holdOut,
  resolveSettings,
  type RequestedSettings,
  type Settings,
  type Split,
  type TrainingPair,
} from '@samesay/training';
import { hardPairs } from '../benchmarks/scoring/pairs';
import { generatePairs, generateSwaps } from '../pair-generator/generate-pairs';
import type { Query } from '../pair-generator/query-recipes';
import { nearMisses } from './near-misses';
import { teacherLabelledPairs } from './teacher-labels';

export type Sources = Record<'paws' | 'generated' | 'mined' | 'drills' | 'swaps', Split<LabelledPair>>;

const SEED: number = 1;
const PAWS_HELD_OUT: number = 800;
const GENERATED: Record<'train' | 'dev', number> = { train: 13_000, dev: 800 };
const CHECKPOINT_PAIRS: number = 300;
const SYNTAX_PAIRS: number = 1500;
// After the first phase, most errors on the dev hard pairs were of these kinds.
const DRILLS: Record<string, number> = { unit: 350, antonym: 100, spelling: 200, surface: 150, rewording: 550 };
const DRILLS_DRAWN: number = 30_000;
const SWAPS: Record<'train' | 'dev', number> = { train: 2000, dev: 160 };
// Read beside the swaps, so that the rest is not forgotten.
const REVIEWED: Record<'mix' | 'drills', number> = { mix: 1500, drills: 500 };
// The same, beside the free text.
const REPLAYED = { paws: 2600, generated: 1000, drills: 250, swaps: 350 } as const;
const TOKENISED_SHARE: number = 0.15;

const COMMON: RequestedSettings = {
  method: 'adapters',
  epochs: 1,
  batchSize: 24,
  dropout: 0,
  wideLayers: 2,
  seed: SEED,
};

/** The encoder learns first, with no parser. The syntax head then learns with it: the drills, the swaps, and last free text. */
export const SETTINGS: Record<'encoder' | 'syntax' | 'swaps' | 'freeText', Settings> = {
  encoder: resolveSettings({
    ...COMMON,
    learningRate: 5e-4,
    headLearningRate: 1e-4,
    warmup: 0.05,
    without: ['tokens'],
  }),
  syntax: resolveSettings({ ...COMMON, learningRate: 8e-5, headLearningRate: 1e-4, without: [] }),
  swaps: resolveSettings({ ...COMMON, learningRate: 1.5e-4, headLearningRate: 1e-4, without: [] }),
  freeText: resolveSettings({ ...COMMON, learningRate: 3e-4, headLearningRate: 1e-4, warmup: 0.05, without: [] }),
};

/** PAWS is tokenised. Left so, a space before a comma would tell the model which kind of pair it is reading. */
function asTyped(text: string): string {
  return text
    .replace(/`` ?| ?''/g, '"')
    .replace(/ (?=[,.;:!?%)]|'s\b|n't\b)/g, '')
    .replace(/(?<=[($]) /g, '');
}

function asTokenised(text: string): string {
  return text.replace(/(?<=\w)(?=[,.;:!?](?: |$)|'s\b|n't\b)/g, ' ');
}

function drillPairs(): LabelledPair[] {
  const drawn = generatePairs({ seed: SEED + 1, count: DRILLS_DRAWN, split: 'train', queries: [] });
  return Object.entries(DRILLS).flatMap(([name, count]) =>
    drawn
      .filter(({ kind }) => kind === name)
      .slice(0, count)
      .map(({ a, b, label }) => ({ a, b, label })),
  );
}

export function chooseData(pawsDev: LabelledPair[], queries: Query[]): Sources {
  const random = seededRandom(SEED);
  const restyled = (pairs: LabelledPair[], share: number, style: (text: string) => string): LabelledPair[] =>
    pairs.map(({ a, b, label }) => (random() < share ? { a: style(a), b: style(b), label } : { a, b, label }));
  const held = holdOut(distinctPairs(pawsDev, 'PAWS', 'drop').pairs, PAWS_HELD_OUT, SEED);
  const paws = { train: restyled(held.train, 0.5, asTyped), dev: held.dev };
  const generated = (split: 'train' | 'dev'): LabelledPair[] => {
    const paraphrases = paws[split].filter(({ label }) => label === 1);
    const pairs = generatePairs({ seed: SEED, count: GENERATED[split], split, queries, paraphrases });
    return restyled(distinctPairs(pairs, 'The generator', 'drop').pairs, TOKENISED_SHARE, asTokenised);
  };
  const dev = generated('dev');
  const swaps = (split: 'train' | 'dev'): LabelledPair[] =>
    generateSwaps({ seed: SEED, count: SWAPS[split], split }).map(({ a, b, label }) => ({ a, b, label }));
  return {
    paws,
    generated: { train: apartFrom(generated('train'), dev), dev },
    mined: { train: apartFrom(restyled(teacherLabelledPairs(queries), TOKENISED_SHARE, asTokenised), dev), dev: [] },
    drills: { train: apartFrom(drillPairs(), dev), dev: [] },
    swaps: { train: apartFrom(swaps('train'), dev), dev: swaps('dev') },
  };
}

/** The pairs of each phase, with a few dev pairs to choose its checkpoint. PAWS, the one real corpus, is read twice. */
export function trainingSplits({
  paws,
  generated,
  mined,
  drills,
  swaps,
}: Sources): Record<'encoder' | 'syntax' | 'swaps', Split<LabelledPair>> {
  const train = [paws, paws, generated, mined].flatMap((source) => source.train);
  const dev = [paws, generated].flatMap((source) => source.dev.slice(0, CHECKPOINT_PAIRS));
  const mix = shuffled(train, seededRandom(SEED));
  const reviewed = [
    ...mix.slice(-REVIEWED.mix),
    ...shuffled(drills.train, seededRandom(SEED)).slice(0, REVIEWED.drills),
  ];
  return {
    encoder: { train, dev },
    syntax: { train: [...mix.slice(0, SYNTAX_PAIRS), ...drills.train], dev: hardPairs('dev') },
    swaps: { train: [...reviewed, ...swaps.train], dev: [...hardPairs('dev'), ...swaps.dev] },
  };
}

/** The last phase's pairs: the teacher's, the near misses, and a sample of what came before. */
export function freeTextSplit(sources: Sources, taught: TrainingPair[]): Split<TrainingPair> {
  const random = seededRandom(SEED + 2);
  const replayed = (Object.keys(REPLAYED) as (keyof typeof REPLAYED)[]).flatMap((name) =>
    shuffled(sources[name].train, random).slice(0, REPLAYED[name]),
  );
  const dev = [...nearMisses('dev'), ...sources.paws.dev.slice(0, CHECKPOINT_PAIRS / 2)];
  const fresh = [...apartFrom(taught, sources.generated.dev), ...nearMisses('train')].map((pair) =>
    random() < TOKENISED_SHARE ? { ...pair, a: asTokenised(pair.a), b: asTokenised(pair.b) } : pair,
  );
  return { train: apartFrom([...fresh, ...replayed], dev), dev };
}
