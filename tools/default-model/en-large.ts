// Rebuilds models/en-large from models/en:  npm run model:en-large -- CORPORA
// It trains nothing, and fits the stages and their exits. All else is `en`'s.
import { join } from 'node:path';
import { readModel, writeModel } from '@samesay/model';
import { embeddedParser } from '@samesay/sdk';
import { packagePath, withScratchFolder, homePath } from '@samesay/system';
import { recalibrate, scoresUnder, type ScoredPair } from '@samesay/trainer-service';
import { calibrationSets, readSet, sample } from './calibration-sets';
import { readSources } from './corpora';
import { openTeacher, withLargeStage } from './teacher';

// The large model reads three pairs a core-second, and a paragraph is several.
const PAIRS_A_SET = 200;

const [from] = process.argv.slice(2);
if (!from) throw new Error('Name the folder of corpora: see "Rebuilding" in models/en/README.md.');
const en = await readModel(packagePath('models', 'en'));
const sets = (await calibrationSets(from, await readSources(from)))
  .filter(({ isParagraphs }) => !isParagraphs)
  .map((set) => ({ ...set, pairs: sample(set.pairs, PAIRS_A_SET) }));

const parser = embeddedParser();
const dependencies = { parser, openComparer: openTeacher, onNote: console.error, onProgress(): void {} };
const scored: ScoredPair[][] = [];
await withScratchFolder(homePath('en-large-'), async (scratch) => {
  const draft = await writeModel(join(scratch, 'draft'), withLargeStage(en.manifest), en.weightsPath);
  for (const set of sets) scored.push(await readSet(draft, set, dependencies));
});
await parser.close();

const { stages } = recalibrate(withLargeStage(en.manifest), scored.flat(), { isStrict: true });
const manifest = { ...withLargeStage(en.manifest), stages };
const scores = Object.fromEntries(sets.map(({ name }, set) => [name, { ...scoresUnder(manifest, scored[set]) }]));
console.table(scores);
const training = { ...en.manifest.training, command: 'npm run model:en-large' };
await writeModel(packagePath('models', 'en-large'), { ...manifest, training, scores }, en.weightsPath);
