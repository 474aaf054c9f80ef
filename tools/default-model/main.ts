// Rebuilds models/en:  npm run model:en [-- CORPORA]
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { embeddedParser } from '@samesay/client';
import {
  draftModel,
  fitWeights,
  observeModel,
  planTraining,
  recalibrate,
  scoresUnder,
  type Observed,
  type Start,
  type Workshop,
} from '@samesay/handlers-trainer';
import { KNOWN_BACKBONES, writeModel, type DataSource, type Model } from '@samesay/models';
import { homePath, packagePath } from '@samesay/provision';
import { readData } from './corpora';
import { SETTINGS, trainingSplits, weighingWording } from './recipe';

const REPORTS_A_PHASE: number = 20;
const GENERATED_TERMS: string =
  'model-written and model-labelled, with texts of PAWS, BANKING77 (CC BY 4.0) and CLINC150 (CC BY 3.0)';
const TERMS: Record<string, string> = {
  PAWS: 'free for any purpose',
  generated: GENERATED_TERMS,
  mined: 'model-labelled, with texts of BANKING77 (CC BY 4.0) and CLINC150 (CC BY 3.0)',
  hard: 'model-written and model-labelled',
  MRPC: 'non-commercial; sets calibration scalars only',
  QQP: 'non-commercial; sets calibration scalars only',
};

const { sources, devSets } = await readData(process.argv[2]);
const { paws, generated, mined, drills, swaps } = sources;

const parser = embeddedParser();
const workshop: Workshop = {
  parser,
  onNote: console.error,
  onProgress({ phase, done, total }): void {
    if (done % Math.ceil(total / REPORTS_A_PHASE) === 0) console.error(`${phase}: ${done} of ${total}`);
  },
};
const folder = homePath('training', 'default-model');
async function train(phase: keyof typeof SETTINGS, start: Start): Promise<Model> {
  const plan = await planTraining(trainingSplits(sources)[phase], start, SETTINGS[phase], workshop);
  return draftModel(plan, start, await fitWeights(plan, join(folder, phase), workshop), join(folder, phase));
}
const encoder = await train('encoder', { backbone: KNOWN_BACKBONES.nli });
const trained = await train('swaps', { model: await train('syntax', { model: encoder }) });
const draft = await writeModel(join(folder, 'draft'), weighingWording(trained.manifest), trained.weightsPath);

const observed = new Map<string, Observed[]>();
for (const [name, pairs] of devSets)
  observed.set(name, await observeModel(draft, pairs, `Reading ${name} dev`, workshop));
const manifest = recalibrate(draft.manifest, [...observed.values()].flat(), {});
const data: DataSource[] = [
  { name: 'PAWS dev, less a held-out slice', pairs: paws.train.length, terms: TERMS.PAWS, use: 'weights' },
  {
    name: 'generated train',
    pairs: generated.train.length + drills.train.length + swaps.train.length,
    terms: TERMS.generated,
    use: 'weights',
  },
  { name: 'mined pairs of queries', pairs: mined.train.length, terms: TERMS.mined, use: 'weights' },
  ...[...observed].map(([name, pairs]): DataSource => ({
    name: `${name} dev sample`,
    pairs: pairs.length,
    terms: TERMS[name],
    use: 'calibration',
  })),
];
const scores = Object.fromEntries(
  [...observed].map(([name, pairs]) => [`${name} dev sample`, { ...scoresUnder(manifest, pairs) }]),
);
const training = {
  data,
  settings: { ...SETTINGS.encoder, syntax: SETTINGS.syntax, swaps: SETTINGS.swaps },
  command: 'npm run model:en',
};
await writeModel(packagePath('models', 'en'), { ...manifest, name: 'en', training, scores }, draft.weightsPath);
await Promise.all([parser.close(), rm(folder, { recursive: true })]);
console.table(scores);
