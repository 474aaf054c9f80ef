// Rebuilds models/multilingual:  npm run tool -- tools/multilingual-model/main.ts --from FOLDER
// It trains small adapters on the backbone, and then fits the manifest's numbers.
import { createHash } from 'node:crypto';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import {
  DEFAULT_RULES,
  KNOWN_BACKBONES,
  MODEL_FORMAT,
  MULTILINGUAL_SENTENCE_ENCODER,
  plainStage,
  writeModel,
  type DataSource,
  type Manifest,
  type Model,
} from '@samesay/model';
import { embeddedParser, openEmbedded } from '@samesay/sdk';
import { buildOnce, homePath, packagePath, sha256File, withScratchFolder } from '@samesay/system';
import { TEXT_RULES } from '@samesay/text';
import { recalibrate, scoresUnder, scoreWithModel, type ScoredPair } from '@samesay/trainer-service';
import { withRequestModel } from '../request-model/recipe';
import { trainAdapters, trainingPairs } from './adapters';
import { calibrationSets, MODEL_MADE, type CalibrationSet } from './sets';

const COMMAND = 'npm run tool -- tools/multilingual-model/main.ts --from FOLDER';

function draftOn(weightsSha256: string): Manifest {
  return {
    format: MODEL_FORMAT,
    textRules: TEXT_RULES,
    name: 'multilingual',
    language: 'mul',
    threshold: 0.5,
    precision: 'int8',
    sentenceEncoder: MULTILINGUAL_SENTENCE_ENCODER,
    pair: { backbone: KNOWN_BACKBONES.multilingualNli, weightsSha256, order: 'both' },
    // The fit is pulled a little towards where it starts.
    stages: [
      { ...plainStage('vectors'), cosineWeight: 10, bias: -10 },
      { ...plainStage('encoder'), marginWeight: 0.5, cosineWeight: 10, bias: -8 },
    ],
    ...DEFAULT_RULES,
    training: { data: [], settings: {}, command: COMMAND },
    scores: {},
  };
}

/** Kept in the cache folder, so that a stopped run goes on from the last whole set. */
async function read(model: Model, { name, pairs, weight, caution = 1 }: CalibrationSet): Promise<ScoredPair[]> {
  const { pair, sentenceEncoder, textRules, precision } = model.manifest;
  const key = createHash('sha256').update(JSON.stringify([pair, sentenceEncoder, textRules, precision, pairs]));
  const kept = await buildOnce(homePath('training', `multilingual-${key.digest('hex')}`), async (folder) => {
    console.error(`Reading ${name}`);
    const parser = embeddedParser();
    const dependencies = { parser, openComparer: openEmbedded, onNote: console.error, onProgress: (): void => {} };
    const scored = await scoreWithModel(model, pairs, name, dependencies).finally(parser.close);
    await writeFile(join(folder, 'scored.json'), JSON.stringify(scored));
  });
  const scored = JSON.parse(await readFile(join(kept, 'scored.json'), 'utf8')) as ScoredPair[];
  return scored.map((one) => ({ ...one, weight: ((one.label ? 1 : caution) * weight) / scored.length }));
}

const { from } = parseArgs({ options: { from: { type: 'string' } } }).values;
if (!from) throw new Error(`Name the folder that holds the corpora: ${COMMAND}`);
const sets = await calibrationSets(from);
await withScratchFolder(homePath('training', 'multilingual-'), async (scratch) => {
  const { weightsPath, manifest: trained } = await trainAdapters();
  const draft = await writeModel(join(scratch, 'draft'), draftOn(await sha256File(weightsPath)), weightsPath);
  const scored: ScoredPair[][] = [];
  for (const set of sets) scored.push(await read(draft, set));

  const manifest = recalibrate(draft.manifest, scored.flat(), { isStrict: true });
  const data = sets.map(({ name, terms }, set): DataSource => ({
    name,
    pairs: scored[set].length,
    terms,
    use: 'calibration',
  }));
  const scores = Object.fromEntries(sets.map(({ name }, set) => [name, { ...scoresUnder(manifest, scored[set]) }]));
  const taught: DataSource = {
    name: 'families of near misses',
    pairs: trainingPairs().length,
    terms: MODEL_MADE,
    use: 'weights',
  };
  const training = { data: [taught, ...data], settings: trained.training.settings, command: COMMAND };
  const preset = await writeModel(
    packagePath('models', 'multilingual'),
    { ...manifest, training, scores },
    weightsPath,
  );
  await writeModel(preset.folder, await withRequestModel(preset, from), weightsPath);
  console.table(scores);
});
