// Rebuilds models/en:  npm run model:en [-- FOLDER]
// FOLDER holds the corpora, as `samesay data --from` takes them. Without it they are those that `samesay data` has.
import { rm } from 'node:fs/promises';
import { embeddedParser } from '@samesay/client';
import { readCorpusPairs, readCorpusQueries } from '@samesay/corpora';
import {
  draftModel,
  fitWeights,
  observeModel,
  planTraining,
  recalibrate,
  scoresUnder,
  type Observed,
  type Workshop,
} from '@samesay/handlers-trainer';
import { KNOWN_BACKBONES, writeModel, type DataSource } from '@samesay/models';
import { homePath, packagePath } from '@samesay/provision';
import { COSINE_MIX, SETTINGS, calibrationSets, chooseData, trainingSplit } from './recipe';

const REPORTS_A_PHASE: number = 20;
const GENERATED_TERMS: string =
  'model-written and model-labelled, with texts of BANKING77 (CC BY 4.0) and CLINC150 (CC BY 3.0)';
const TERMS: Record<string, string> = {
  PAWS: 'free for any purpose',
  generated: GENERATED_TERMS,
  MRPC: 'non-commercial; sets calibration scalars only',
  QQP: 'non-commercial; sets calibration scalars only',
};

const source = { from: process.argv[2] };
const queries = [
  ...(await readCorpusQueries('banking77', 'train', source)),
  ...(await readCorpusQueries('clinc150', 'all', source)),
];
const { paws, generated } = chooseData(await readCorpusPairs('paws', 'dev', source), queries);
const devSets = calibrationSets({
  PAWS: paws.dev,
  generated: generated.dev,
  MRPC: await readCorpusPairs('mrpc', 'dev', source),
  QQP: await readCorpusPairs('qqp', 'dev', source),
});

const parser = embeddedParser();
const workshop: Workshop = {
  parser,
  onNote: console.error,
  onProgress({ phase, done, total }): void {
    if (done % Math.ceil(total / REPORTS_A_PHASE) === 0) console.error(`${phase}: ${done} of ${total}`);
  },
};
const folder = homePath('training', 'default-model');
const start = { backbone: KNOWN_BACKBONES.nli };
const plan = await planTraining(trainingSplit([paws, generated]), start, SETTINGS, workshop);
const draft = await draftModel(plan, start, await fitWeights(plan, folder, workshop), folder);

const observed = new Map<string, Observed[]>();
for (const [name, pairs] of devSets)
  observed.set(name, await observeModel(draft, pairs, `Reading ${name} dev`, workshop));
const manifest = recalibrate(draft.manifest, [...observed.values()].flat(), { mix: COSINE_MIX });
const data: DataSource[] = [
  { name: 'PAWS dev, less a held-out slice', pairs: paws.train.length, terms: TERMS.PAWS, use: 'weights' },
  { name: 'generated train', pairs: generated.train.length, terms: TERMS.generated, use: 'weights' },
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
const training = { ...manifest.training, data, command: 'npm run model:en' };
await writeModel(packagePath('models', 'en'), { ...manifest, name: 'en', training, scores }, draft.weightsPath);
await Promise.all([parser.close(), rm(folder, { recursive: true })]);
console.table(scores);
