// Measures the default model beside its peers, and writes docs/benchmarks.md and its plot.
//   npm run tool -- tools/benchmarks/scoring/main.ts [accuracy] [real-text] [large] [speed] [start-up] [page] [--from FOLDER]
// With no part named, it runs all. A part that is not run keeps its figures, which are in results.json.
import { readFile, writeFile } from 'node:fs/promises';
import { parseArgs } from 'node:util';
import { packagePath } from '@samesay/system';
import { filledPage } from '../../reproductions/page-blocks';
import { MACHINE } from '../bench';
import { measureAccuracy } from './accuracy';
import { pageBlocks, type Results } from './blocks';
import { measureLarge } from './large';
import { plotSpeed } from './plot';
import { measureRealText } from './real-text';
import { measureSpeed } from './speed';
import { measureStartUp } from './start-up';

const PARTS = {
  accuracy: measureAccuracy,
  'real-text': measureRealText,
  large: measureLarge,
  speed: measureSpeed,
  'start-up': measureStartUp,
} as const;
const PAGE: string = packagePath('docs', 'benchmarks.md');
const RESULTS: string = packagePath('tools', 'benchmarks', 'scoring', 'results.json');

const { values, positionals } = parseArgs({ allowPositionals: true, options: { from: { type: 'string' } } });
if (!positionals.every((name) => name in PARTS || name === 'page')) {
  console.error(`The parts are ${Object.keys(PARTS).join(', ')} and page.`);
  process.exit(2);
}

let results = JSON.parse(await readFile(RESULTS, 'utf8')) as Results;
for (const [name, measure] of Object.entries(PARTS)) {
  if (positionals.length > 0 && !positionals.includes(name)) continue;
  console.error(`Measuring ${name}`);
  results = { ...results, [name]: { machine: MACHINE, ...(await measure(values)) } };
  const rounded = (_: string, value: unknown): unknown =>
    typeof value === 'number' ? Number(value.toFixed(5)) : value;
  await writeFile(RESULTS, `${JSON.stringify(results, rounded, 2)}\n`);
}
await writeFile(PAGE, await filledPage(PAGE, pageBlocks(results)));
await writeFile(packagePath('docs', 'images', 'speed-accuracy.svg'), plotSpeed(results.speed.contenders));
console.log('Wrote docs/benchmarks.md');
