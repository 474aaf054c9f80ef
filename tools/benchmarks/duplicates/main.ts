// `samesay dedupe` beside SemHash. $PYTHON needs ../requirements.txt and requirements.txt.
//   npm run tool -- tools/benchmarks/duplicates/main.ts NAME [--from FOLDER] [--rows N] [--split dev] [--baseline CLI.js]
// --rows shrinks a benchmark for a trial. --baseline has `speed` time another version's command too.
import { parseArgs } from 'node:util';
import { inScratch, printResult } from '../bench';
import { fastPairs, meanings, pairs, requests } from './quality';
import type { Benchmark } from './runs';
import { growth, memory, recall } from './scale';
import { fast, speed, templated } from './speed';

const BENCHMARKS: Record<string, Benchmark> = {
  pairs,
  fastPairs,
  meanings,
  requests,
  speed,
  templated,
  fast,
  growth,
  recall,
  memory,
};

const text = { type: 'string' } as const;
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { from: text, rows: text, baseline: text, split: { ...text, default: 'test' } },
});
const benchmark = BENCHMARKS[positionals[0]];
if (!benchmark) throw new Error(`Name one of ${Object.keys(BENCHMARKS).join(', ')}.`);
const rows = values.rows === undefined ? undefined : Number(values.rows);
printResult(await inScratch((folder) => benchmark({ ...values, folder, rows })));
