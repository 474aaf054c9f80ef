// How the services refuse a flood, and how a job spreads over matchers. Linux only, with two cores at least.
//   npm run tool -- tools/benchmarks/services/main.ts --from CORPORA [refusals] [matchers]
import { parseArgs } from 'node:util';
import { inScratch, printResult } from '../bench';
import { matchers } from './matchers';
import { refusals } from './refusals';

const PARTS: Record<string, (folder: string, from?: string) => Promise<object>> = { refusals, matchers };

const { values, positionals } = parseArgs({ allowPositionals: true, options: { from: { type: 'string' } } });
if (positionals.some((name) => !(name in PARTS))) throw new Error(`The parts are ${Object.keys(PARTS).join(', ')}.`);
for (const name of positionals.length > 0 ? positionals : Object.keys(PARTS))
  printResult({ [name]: await inScratch((folder) => PARTS[name](folder, values.from)) });
