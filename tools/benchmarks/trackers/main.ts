// Bug reports, support queries and leaked questions. $PYTHON needs ../requirements.txt and ../duplicates/requirements.txt.
//   npm run tool -- tools/benchmarks/trackers/main.ts --from CORPORA [--split dev] [PART...]
import { parseArgs } from 'node:util';
import { DEFAULT_MODEL, readModel } from '@samesay/model';
import { packagePath } from '@samesay/system';
import { inScratch, printResult } from '../bench';
import { leftOut } from './left-out';
import { passages } from './passages';
import { queries, strict, type Setting } from './runs';
import { scale } from './scale';

const PARTS: Record<string, (setting: Setting) => Promise<object>> = { scale, leftOut, strict, queries, passages };

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { from: { type: 'string' }, split: { type: 'string', default: 'test' } },
});
const { from, split } = values;
if (!from || positionals.some((name) => !(name in PARTS)))
  throw new Error(`Give --from CORPORA, and any of ${Object.keys(PARTS).join(', ')}.`);
const model = await readModel(packagePath('models', DEFAULT_MODEL));
for (const name of positionals.length > 0 ? positionals : Object.keys(PARTS))
  printResult({ [name]: await inScratch((folder) => PARTS[name]({ from, split, model, folder })) });
