// Fits the sense `request` and writes it into a preset:  npm run model:request -- CORPORA [PRESET]
import { DEFAULT_MODEL, readModel, writeModel } from '@samesay/model';
import { packagePath } from '@samesay/system';
import { withRequestModel } from './recipe';

const [from, name = DEFAULT_MODEL] = process.argv.slice(2);
if (!from) throw new Error('Name the folder of corpora: see tools/request-model/README.md.');
const preset = await readModel(packagePath('models', name));
const manifest = await withRequestModel(preset, from);
await writeModel(preset.folder, manifest, preset.weightsPath);
console.log({ sentences: manifest.request?.sentences, reports: manifest.request?.reports });
