// Rebuilds models/en:  npm run model:en -- CORPORA [--start MODEL] [--keep-weights]
// With --start only the last phase is trained, from a model that has been through the others.
// With --keep-weights nothing is trained, and only the numbers of model.json are fitted again.
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { KNOWN_BACKBONES, readModel, writeModel, type DataSource, type Model } from '@samesay/model';
import { embeddedParser, openEmbedded } from '@samesay/sdk';
import { homePath, packagePath } from '@samesay/system';
import { draftModel, fitWeights, planTraining, type TrainerDependencies } from '@samesay/trainer-service';
import type { Split, Start, TrainingPair } from '@samesay/training';
import { calibrated } from './calibration';
import { GENERATED_TERMS, MODEL_MADE } from './calibration-sets';
import { withRequestModel } from '../request-model/recipe';
import { readSources } from './corpora';
import { nearMisses } from './near-misses';
import { SETTINGS, freeTextSplit, trainingSplits } from './recipe';
import { taughtPairs } from './teacher';

const REPORTS_A_PHASE: number = 20;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { start: { type: 'string' }, 'keep-weights': { type: 'boolean' } },
});
const [from] = positionals;
if (!from) throw new Error('Name the folder of corpora: see "Rebuilding" in models/en/README.md.');
const sources = await readSources(from);

const parser = embeddedParser();
const dependencies: TrainerDependencies = {
  parser,
  openComparer: openEmbedded,
  onNote: console.error,
  onProgress({ phase, done, total }): void {
    if (done % Math.ceil(total / REPORTS_A_PHASE) === 0) console.error(`${phase}: ${done} of ${total}`);
  },
};
const folder = homePath('training', 'default-model');
const preset = packagePath('models', 'en');

async function train(phase: keyof typeof SETTINGS, split: Split<TrainingPair>, start: Start): Promise<Model> {
  const plan = await planTraining(split, start, SETTINGS[phase], dependencies);
  return draftModel(plan, start, await fitWeights(plan, join(folder, phase), dependencies), join(folder, phase));
}

async function trainFirstPhases(): Promise<Model> {
  const splits = trainingSplits(sources);
  const encoder = await train('encoder', splits.encoder, { backbone: KNOWN_BACKBONES.nli });
  return train('swaps', splits.swaps, { model: await train('syntax', splits.syntax, { model: encoder }) });
}

async function trainAll(): Promise<Model> {
  const student = values.start ? await readModel(values.start) : await trainFirstPhases();
  const taught = await taughtPairs(student, from, sources.paws.train, folder);
  const model = await train('freeText', freeTextSplit(sources, taught), { model: student });
  const { paws, generated, mined, drills, swaps } = sources;
  const data: DataSource[] = [
    {
      name: 'PAWS dev, less a held-out slice',
      pairs: paws.train.length,
      terms: 'free for any purpose',
      use: 'weights',
    },
    {
      name: 'generated train',
      pairs: generated.train.length + drills.train.length + swaps.train.length,
      terms: GENERATED_TERMS,
      use: 'weights',
    },
    {
      name: 'mined pairs of queries',
      pairs: mined.train.length,
      terms: 'model-labelled, with texts of BANKING77 (CC BY 4.0) and CLINC150 (CC BY 3.0)',
      use: 'weights',
    },
    {
      name: 'free text',
      pairs: taught.length,
      terms:
        'labelled by flan-t5-large, with texts of BANKING77 and GitBugs (CC BY 4.0), CLINC150 (CC BY 3.0), PAWS and public-domain Bibles',
      use: 'weights',
    },
    { name: 'near misses', pairs: nearMisses('train').length, terms: MODEL_MADE, use: 'weights' },
  ];
  const settings = { ...SETTINGS.encoder, syntax: SETTINGS.syntax, swaps: SETTINGS.swaps, freeText: SETTINGS.freeText };
  return {
    ...model,
    manifest: { ...model.manifest, name: 'en', training: { data, settings, command: 'npm run model:en' } },
  };
}

const trained = values['keep-weights'] ? await readModel(preset) : await trainAll();
const forPairs = await writeModel(
  preset,
  await calibrated(trained, from, sources, folder, dependencies),
  trained.weightsPath,
);
await writeModel(preset, await withRequestModel(forPairs, from), trained.weightsPath);
await Promise.all([parser.close(), rm(folder, { recursive: true })]);
