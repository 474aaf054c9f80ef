// What the default model is trained on. Every source of its weights is free for any use.
import type { WeightedPair } from '@samesay/handlers-trainer';
import { seededRandom, shuffled } from '@samesay/metrics';
import { generatePairs, type Query } from '@samesay/pair-generator';
import type { LabelledPair } from '@samesay/text';
import { apartFrom, distinctPairs, holdOut, resolveSettings, type Settings, type Split } from '@samesay/training';

const SEED: number = 1;
const PAWS: Record<'train' | 'dev', number> = { train: 5000, dev: 800 };
const GENERATED: Record<'train' | 'dev', number> = { train: 11_000, dev: 800 };
const CALIBRATION_PAIRS: number = 1000;

export const SETTINGS: Settings = resolveSettings({
  method: 'adapters',
  epochs: 1,
  headLearningRate: 1e-4,
  matmul: 'fp32',
  seed: SEED,
});

/**
 * The cosine's weight against the head's log-odds, chosen on dev: of 0, 3, 6, 10, 15 and 20, it gives the best mean ROC-AUC
 * over MRPC, QQP and PAWS. A fit on the pooled sets gives about 3, since PAWS's negatives all have high cosines.
 */
export const COSINE_MIX: number = 10;

/** PAWS is tokenised. Left so, a space before a comma would tell the model which kind of pair it is reading. */
function asTyped(text: string): string {
  return text
    .replace(/`` ?| ?''/g, '"')
    .replace(/ (?=[,.;:!?%)]|'s\b|n't\b)/g, '')
    .replace(/(?<=[($]) /g, '');
}

export function chooseData(
  pawsDev: LabelledPair[],
  queries: Query[],
): Record<'paws' | 'generated', Split<LabelledPair>> {
  const random = seededRandom(SEED);
  const { train, dev } = holdOut(distinctPairs(pawsDev, 'PAWS', 'drop').pairs, PAWS.dev, SEED);
  const restyled = shuffled(train, random)
    .slice(0, PAWS.train)
    .map(({ a, b, label }) => (random() < 0.5 ? { a, b, label } : { a: asTyped(a), b: asTyped(b), label }));
  const generated = (split: 'train' | 'dev'): LabelledPair[] =>
    distinctPairs(generatePairs({ seed: SEED, count: GENERATED[split], split, queries }), 'The generator', 'drop')
      .pairs;
  const generatedDev = generated('dev');
  return {
    paws: { train: restyled, dev },
    generated: { train: apartFrom(generated('train'), generatedDev), dev: generatedDev },
  };
}

/** The pairs that train the weights, and a few of each source's dev pairs to choose the checkpoint. */
export function trainingSplit(sources: Split<LabelledPair>[]): Split<LabelledPair> {
  return { train: sources.flatMap(({ train }) => train), dev: sources.flatMap(({ dev }) => dev.slice(0, 200)) };
}

/** A sample of each dev set, weighted so that every set counts alike. They set scalars only, never weights. */
export function calibrationSets(sets: Record<string, LabelledPair[]>): Map<string, WeightedPair[]> {
  const sample = (pairs: LabelledPair[]): WeightedPair[] =>
    shuffled(pairs, seededRandom(SEED))
      .slice(0, CALIBRATION_PAIRS)
      .map((pair, _, kept) => ({ ...pair, weight: CALIBRATION_PAIRS / kept.length }));
  return new Map(Object.entries(sets).map(([name, pairs]) => [name, sample(pairs)]));
}
