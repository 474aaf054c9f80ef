// `samesay train` on the multilingual backbone on ASSIN, with and without the paper's translated pairs.
//   npm run tool -- tools/reproductions/assin/main.ts [--from FOLDER] [--negatives N] [--translated N] [RUN…]
// The runs are untrained, assin and translated; by default, all. A killed run resumes, and what is finished is kept.
// Checkpoint, calibration and threshold are chosen on ASSIN's dev split. Its test split only gives the figures,
// which are written to the README beside this file.
import { existsSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { readCorpusPairs } from '@samesay/evaluation';
import { seededRandom, shuffled } from '@samesay/math';
import { MANIFEST_FILE, MULTILINGUAL_MODEL } from '@samesay/model';
import { homePath } from '@samesay/system';
import { pairKey, type LabelledPair } from '@samesay/text';
import { samesay, writePairs } from '../../benchmarks/bench';
import { readerOf } from '../graph/readings';
import { writeFigures, type Run } from './figures';

type Scored = LabelledPair & { probability: number };

const TITLES: Record<string, string> = {
  untrained: 'The preset, only calibrated',
  assin: 'Trained',
  translated: 'Trained with translated pairs',
};
const RUNS: string[] = Object.keys(TITLES);
const SEED: number = 1;
const PRESET: string[] = ['--model', MULTILINGUAL_MODEL];
const TRAINING: string[] = '--language pt --epochs 1'.split(' ');
const DROP_CONFLICTS: string[] = ['--conflicts', 'drop'];

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    from: { type: 'string' },
    negatives: { type: 'string', default: '500' },
    translated: { type: 'string', default: '150' },
  },
});
const [negatives, translated] = [values.negatives, values.translated].map(Number);
if (![negatives, translated].every((count) => Number.isInteger(count) && count > 0))
  throw new Error('--negatives and --translated are numbers of pairs. Give 1 or more.');
const unknown = positionals.find((name) => !RUNS.includes(name));
if (unknown) throw new Error(`There is no run "${unknown}". Choose from ${RUNS.join(', ')}.`);

const folder = homePath('reproductions', 'assin');
await mkdir(folder, { recursive: true });
const splitFile = async (split: string): Promise<string> =>
  writePairs(join(folder, `${split}.jsonl`), await readCorpusPairs('assin', split, values));

/** The split's pairs, the most alike first by the untrained preset. */
async function ranked(split: string): Promise<Scored[]> {
  const pairs = await readCorpusPairs('assin', split, values);
  const read = await readerOf(MULTILINGUAL_MODEL, pairs);
  return pairs
    .map((pair) => ({ ...pair, probability: read(pair).probability }))
    .sort((x, y) => y.probability - x.probability);
}

/** The rows of the paper's training set that are not ASSIN's: MRPC's paraphrases, put into Portuguese by a machine. */
async function translatedPairs(): Promise<LabelledPair[]> {
  const original = new Set((await readCorpusPairs('assin', 'train', values)).map(pairKey));
  const balanced = await readCorpusPairs('assin-balanced', 'train', values);
  const added = balanced.filter((pair) => !original.has(pairKey(pair)));
  return shuffled(added, seededRandom(SEED)).slice(0, translated);
}

/** Of 4,705 negatives the preset settles most, so the time goes to those most like a paraphrase, in train and dev alike. */
async function train(out: string, added: LabelledPair[]): Promise<void> {
  const [pairs, dev] = [await ranked('train'), await ranked('dev')];
  const floor = pairs.filter(({ label }) => label === 0).at(negatives - 1)?.probability ?? 0;
  const isHard = ({ label, probability }: Scored): boolean => label === 1 || probability >= floor;
  const trainFile = await writePairs(`${out}-train.jsonl`, [...pairs.filter(isHard), ...added]);
  const devFile = await writePairs(`${out}-dev.jsonl`, dev.filter(isHard));
  await samesay(['train', trainFile, '--dev', devFile, ...PRESET, ...TRAINING, ...DROP_CONFLICTS, '--out', out]);
}

const isWritten = (model: string): boolean => existsSync(join(model, MANIFEST_FILE));

function runOf(name: string): Run & { trained: string } {
  const sizes = { assin: [negatives], translated: [negatives, translated] }[name] ?? [];
  const trained = join(folder, [name, ...sizes].join('-'));
  return { title: TITLES[name], trained, calibrated: `${trained}-calibrated`, predictions: `${trained}-test.csv` };
}

for (const name of positionals.length > 0 ? positionals : RUNS) {
  const { trained, calibrated, predictions } = runOf(name);
  if (name !== 'untrained' && !isWritten(trained))
    await train(trained, name === 'translated' ? await translatedPairs() : []);
  if (!isWritten(calibrated)) {
    const model = name === 'untrained' ? PRESET : ['--model', trained];
    const goal = ['--maximise', 'f1', ...DROP_CONFLICTS];
    await samesay(['calibrate', await splitFile('dev'), ...model, ...goal, '--out', calibrated]);
  }
  if (!existsSync(predictions))
    await samesay(['eval', await splitFile('test'), '--model', calibrated, '--predictions', predictions]);
}
console.log(await writeFigures(RUNS.map(runOf)));
