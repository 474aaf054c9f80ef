// Kills every service, CoreNLP and NATS under work, and holds what comes out against an undisturbed run.
//   npm run tool -- tools/faults/main.ts [--kills 50] [--seed 1] [--rows 300] [--pause-ms 2000] [--model NAME] [--keep]
import { parseArgs } from 'node:util';
import { runFaults } from './fault-run';

const { values } = parseArgs({
  options: {
    kills: { type: 'string', default: '50' },
    seed: { type: 'string', default: '1' },
    rows: { type: 'string', default: '300' },
    'pause-ms': { type: 'string', default: '2000' },
    model: { type: 'string' },
    keep: { type: 'boolean', default: false },
  },
});

function wholeNumber(name: 'kills' | 'seed' | 'rows' | 'pause-ms'): number {
  if (/^\d+$/.test(values[name])) return Number(values[name]);
  console.error(`--${name} is "${values[name]}". Give a whole number.`);
  process.exit(2);
}

const report = await runFaults({
  kills: wholeNumber('kills'),
  seed: wholeNumber('seed'),
  rows: wholeNumber('rows'),
  pauseMs: wholeNumber('pause-ms'),
  model: values.model,
  keepsFolder: values.keep,
  onEvent: (text) => console.error(`${process.uptime().toFixed(0).padStart(5)} s  ${text}`),
});
console.log(JSON.stringify(report, null, 2));
process.exitCode = Number(report.problems.length > 0);
