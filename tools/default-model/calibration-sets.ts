// The labelled pairs that set the scalars of `en` and `en-large`.
import { createHash } from 'node:crypto';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { readCorpusPairs } from '@samesay/evaluation';
import { seededRandom, shuffled } from '@samesay/math';
import type { Model } from '@samesay/model';
import { buildOnce, homePath } from '@samesay/system';
import { TEXT_RULES, type LabelledPair } from '@samesay/text';
import { scoreWithModel, type ScoredPair, type TrainerDependencies } from '@samesay/trainer-service';
import { hardPairs, readTsvPairs, realText } from '../benchmarks/scoring/pairs';
import { nearMisses } from './near-misses';
import { paragraphSets } from './paragraphs';
import type { Sources } from './recipe';

export interface CalibrationSet {
  name: string;
  pairs: LabelledPair[];
  terms: string;
  /** How many pairs it counts for. */
  weight: number;
  /** How many times a pair that differs counts, since a near miss that passes deletes a row. */
  caution?: number;
  /** Their two labels count alike, since they were made in no natural proportion. */
  isParagraphs?: boolean;
}

const SEED: number = 1;
export const SCALARS_ONLY: string = 'sets calibration scalars only';
export const MODEL_MADE: string = 'model-written and model-labelled';
const EDITED: string = `with edits made by rule; ${SCALARS_ONLY}`;
export const GENERATED_TERMS: string = `${MODEL_MADE}, with texts of PAWS, BANKING77 (CC BY 4.0) and CLINC150 (CC BY 3.0)`;

export const sample = (pairs: LabelledPair[], count: number): LabelledPair[] =>
  shuffled(pairs, seededRandom(SEED)).slice(0, count);

export async function calibrationSets(from: string, { paws, generated, swaps }: Sources): Promise<CalibrationSet[]> {
  const dev = (corpus: string): Promise<LabelledPair[]> => readCorpusPairs(corpus, 'dev', { from });
  const train = (folder: string): LabelledPair[] => sample(readTsvPairs(join(from, folder, 'train.tsv')), 1000);
  const [generatedDev, hard] = [sample(generated.dev, Infinity), sample(hardPairs('dev'), Infinity)];
  const { Bible, OneStop, joined } = paragraphSets(from, [...hard, ...generatedDev]);
  return [
    { name: 'PAWS dev sample', pairs: paws.dev, terms: 'free for any purpose', weight: 1500 },
    { name: 'generated dev sample', pairs: generatedDev, terms: GENERATED_TERMS, weight: 500 },
    { name: 'hard dev sample', pairs: hard, terms: MODEL_MADE, weight: 500 },
    { name: 'MRPC dev sample', pairs: await dev('mrpc'), terms: `non-commercial; ${SCALARS_ONLY}`, weight: 1500 },
    {
      name: 'QQP dev sample',
      pairs: sample(await dev('qqp'), 1500),
      terms: `non-commercial; ${SCALARS_ONLY}`,
      weight: 1500,
    },
    { name: 'near misses dev', pairs: nearMisses('dev'), terms: MODEL_MADE, weight: 750, caution: 2 },
    { name: 'swaps dev', pairs: swaps.dev, terms: MODEL_MADE, weight: 750, caution: 4 },
    { name: 'real-text dev', pairs: realText('dev'), terms: MODEL_MADE, weight: 750 },
    {
      name: 'MultiPIT train sample',
      pairs: train('multipit-expert'),
      terms: `none stated; ${SCALARS_ONLY}`,
      weight: 750,
    },
    { name: 'SICK train sample', pairs: train('sick'), terms: `non-commercial; ${SCALARS_ONLY}`, weight: 750 },
    { name: 'Bible passages', pairs: Bible, terms: `public domain, ${EDITED}`, weight: 1500, isParagraphs: true },
    {
      name: 'OneStopEnglish paragraphs',
      pairs: OneStop,
      terms: `CC BY-SA 4.0, ${EDITED}`,
      weight: 1500,
      isParagraphs: true,
    },
    { name: 'joined dev sentences', pairs: joined, terms: GENERATED_TERMS, weight: 750, isParagraphs: true },
  ];
}

/** What the model makes of a set at every stage, with each pair's weight. It is kept, so that a stopped recipe resumes. */
export async function readSet(
  model: Model,
  set: CalibrationSet,
  dependencies: TrainerDependencies,
): Promise<ScoredPair[]> {
  const { name, pairs, weight, caution = 1, isParagraphs } = set;
  const { pair, large } = model.manifest;
  const key = createHash('sha256').update(JSON.stringify([TEXT_RULES, pair?.weightsSha256, large, pairs]));
  const folder = await buildOnce(homePath('training', `readings-${key.digest('hex')}`), async (staging) => {
    const scored = await scoreWithModel(model, pairs, `Reading ${name}`, dependencies);
    await writeFile(join(staging, 'scored.json'), JSON.stringify(scored));
  });
  const scored = JSON.parse(await readFile(join(folder, 'scored.json'), 'utf8')) as ScoredPair[];
  const counts = [0, 1].map((label) =>
    isParagraphs ? 2 * pairs.filter((one) => one.label === label).length : pairs.length,
  );
  return scored.map((one) => ({ ...one, weight: ((one.label ? 1 : caution) * weight) / counts[one.label] }));
}
