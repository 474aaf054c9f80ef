// `propagate` on the real ASSIN, with a share of train labelled and the other rows blank.
import { seededRandom, shuffled } from '@samesay/math';
import { FEATURES } from '@samesay/propagation';
import type { LabelledPair } from '@samesay/text';
import { cosine, graphsOf, propagating, regression, type Learner } from './learners';
import { readerOf } from './readings';
import { cell, figuresOf, labelsOf, percent, printRow, startTable, type Study } from './trials';

const MODEL: string = 'multilingual';
const SHARES: number[] = [0.02, 0.05, 0.3];

// Of 2,000. They are long, and the model reads two a second.
const TRANSLATED_PAIRS: number = 300;

const CANDIDATES: Record<string, Learner> = {
  '`--method features`': propagating(),
  '`--regularizer gfhf`': propagating({ regularizer: 'gfhf' }),
  '`--edges embeddings`': propagating({ edges: ['embeddings'] }),
  '`--edges tokens`': propagating({ edges: ['tokens'] }),
  '`--balance weights`': propagating({ balance: 'weights' }),
  '`--balance none`': propagating({ balance: 'none' }),
  '`--classifier rusboost`': propagating({ classifier: 'rusboost' }),
  '`--method links`': propagating({ method: 'links' }),
};

const RIVALS: Record<string, Learner> = {
  '`propagate`': propagating(),
  'The cosine, with the best threshold on the labels': cosine,
  'Logistic regression: cosine, word overlap, length ratio': regression(
    ['cosine', 'wordOverlap', 'lengthRatio'],
    false,
  ),
  "The default's own logistic regression, with no graph": regression(FEATURES, true),
  '`propagate --method links`': propagating({ method: 'links' }),
};

interface Corpus {
  train: LabelledPair[];
  heldOut: LabelledPair[];
  /** Always labelled. */
  added?: LabelledPair[];
  scoresBlankTrain?: boolean;
}

async function printRows(learners: Record<string, Learner>, corpus: Corpus, seeds: number[]): Promise<void> {
  const { train, heldOut, added = [], scoresBlankTrain } = corpus;
  const pairs = [...train, ...heldOut, ...added];
  const graphs = graphsOf(pairs, await readerOf(MODEL, pairs));
  for (const [name, learn] of Object.entries(learners)) {
    const runs = SHARES.map((share) =>
      seeds.map((seed) => {
        const drawn = new Set(shuffled([...train.keys()], seededRandom(seed)).slice(0, share * train.length));
        const isShown = (row: number): boolean => drawn.has(row) || row >= train.length + heldOut.length;
        const isScored = (row: number): boolean => !isShown(row) && (scoresBlankTrain || row >= train.length);
        return figuresOf(pairs, learn(graphs, labelsOf(pairs, isShown), seed), isScored);
      }),
    );
    printRow(name, ...runs.map((figures) => cell(figures)));
  }
}

/** Dev has only 70 paraphrases, so the blank rows of train are scored with it. */
export async function printChoice({ assin: { train, dev }, seeds }: Study): Promise<void> {
  startTable('Paraphrase F1 on ASSIN dev and the blank rows of train', 'Train labelled', ...SHARES.map(percent));
  await printRows(CANDIDATES, { train, heldOut: dev, scoresBlankTrain: true }, seeds);
}

export async function printTest({ assin: { train, test }, balanced, isFromAssin, seeds }: Study): Promise<void> {
  const translated = shuffled(
    balanced.train.filter((pair) => !isFromAssin(pair)),
    seededRandom(1),
  ).slice(0, TRANSLATED_PAIRS);
  startTable('Paraphrase F1 on ASSIN test', 'Train labelled', ...SHARES.map(percent));
  await printRows(RIVALS, { train, heldOut: test }, seeds);
  const name = `\`propagate\`, with ${translated.length} translated paraphrases added as labelled rows`;
  await printRows({ [name]: propagating() }, { train, heldOut: test, added: translated }, seeds);
}
