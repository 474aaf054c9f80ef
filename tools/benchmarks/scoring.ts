// `samesay score` beside sentence-transformers' CrossEncoder, on the same backbone and MRPC test pairs.
//   npm run tool -- tools/benchmarks/scoring.ts [--from FOLDER] [--rounds N] [--pairs N]
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { ownedServer } from '@samesay/corenlp-client';
import { readCorpusPairs } from '@samesay/corpora';
import { rocAuc } from '@samesay/metrics';
import { KNOWN_BACKBONES } from '@samesay/models';
import { descendantsOf, inScratch, median, peakBytesOf, peer, printResult, samesay, writePairs } from './bench';

interface Run {
  startUpSeconds: number;
  pairsPerSecond: number;
  peakBytes: number;
  probabilities: number[];
}

const { values } = parseArgs({
  options: { from: { type: 'string' }, rounds: { type: 'string', default: '1' }, pairs: { type: 'string' } },
});
const pairs = (await readCorpusPairs('mrpc', 'test', values)).slice(0, Number(values.pairs ?? Infinity));

/** A new process and a new CoreNLP, so no cache holds a text and no JIT is warm. Start-up is a run on one pair. */
async function runOurs(file: string, onePair: string, flags: string[]): Promise<Run & { coreNlpStartSeconds: number }> {
  const coreNlp = ownedServer();
  try {
    const started = performance.now();
    const env = { SAMESAY_CORENLP_ADDRESS: await coreNlp.address() };
    const coreNlpStartSeconds = (performance.now() - started) / 1000;
    const startUp = await samesay(['score', onePair, '--full'], env);
    const { stdout, seconds, peakBytes } = await samesay(['score', file, ...flags], env);
    return {
      coreNlpStartSeconds,
      startUpSeconds: startUp.seconds,
      pairsPerSecond: pairs.length / (seconds - startUp.seconds),
      peakBytes: descendantsOf(process.pid).reduce((sum, pid) => sum + peakBytesOf(pid), peakBytes),
      probabilities: stdout
        .trim()
        .split('\n')
        .map((line) => (JSON.parse(line) as { probability: number }).probability),
    };
  } finally {
    await coreNlp.close();
  }
}

const runs = await inScratch(async (folder) => {
  const file = await writePairs(join(folder, 'pairs.jsonl'), pairs);
  const onePair = await writePairs(join(folder, 'one.jsonl'), [
    { a: 'The door is open.', b: 'The door is not shut.', label: 1 },
  ]);
  // Downloads and graphs are made once for a machine, and are no part of a run.
  await runOurs(onePair, onePair, []);
  const rounds = [];
  for (let round = 0; round < Number(values.rounds); round++) {
    rounds.push({
      samesay: await runOurs(file, onePair, []),
      crossEncoder: await peer<Run>('cross_encoder.py', [KNOWN_BACKBONES.nli.name, file]),
      samesayFull: await runOurs(file, onePair, ['--full']),
    });
  }
  return rounds;
});

const summaries = (['samesay', 'samesayFull', 'crossEncoder'] as const).map((name) => [
  name,
  {
    pairsPerSecond: runs.map((round) => round[name].pairsPerSecond),
    timesThePeer: median(runs.map((round) => round[name].pairsPerSecond / round.crossEncoder.pairsPerSecond)),
    startUpSeconds: median(runs.map((round) => round[name].startUpSeconds)),
    peakGigabytes: Math.max(...runs.map((round) => round[name].peakBytes)) / 1e9,
    rocAuc: rocAuc(pairs.map(({ label }, index) => ({ label, probability: runs[0][name].probabilities[index] }))),
  },
]);
printResult({
  pairs: pairs.length,
  coreNlpStartSeconds: median(runs.map((round) => round.samesay.coreNlpStartSeconds)),
  ...Object.fromEntries(summaries),
});
