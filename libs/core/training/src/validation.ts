// Whether a fit to a user's labels beats the model that they have, judged on labels that the fit did not see.
import { confusion, highestRate, mean, scores, seededRandom, shuffled, type Scores } from '@samesay/math';
import type { ThresholdGoal } from '@samesay/model';
import { SamesayError } from '@samesay/system';
import type { ModelReport, PrecisionBound } from './reports';

interface Labelled {
  label: 0 | 1;
  /** How many pairs it stands for; 1 by default. */
  weight?: number;
}

export interface Classifier<Item> {
  threshold: number;
  probabilityOf(item: Item): number;
}

type Answer = Required<Labelled> & { probability: number; isSame: boolean };

const FOLDS = 5;
const RESAMPLES = 400;
/** The share of resamples in which the fit must come out ahead. */
const CONFIDENCE = 0.9;

function answerOf<Item extends Labelled>(item: Item, { threshold, probabilityOf }: Classifier<Item>): Answer {
  const probability = probabilityOf(item);
  return { label: item.label, weight: item.weight ?? 1, probability, isSame: probability >= threshold };
}

/** Each item's answer from a fit to the other folds. The fit chooses its threshold there too. */
function heldOutAnswers<Item extends Labelled>(items: Item[], fit: (items: Item[]) => Classifier<Item>): Answer[] {
  const dealt = shuffled([...items.keys()], seededRandom(1)).sort((x, y) => items[x].label - items[y].label);
  const answers: Answer[] = [];
  for (let fold = 0; fold < FOLDS; fold++) {
    const rest = dealt.filter((_, turn) => turn % FOLDS !== fold).map((place) => items[place]);
    const classifier = fitOrRefuseAll(rest, fit);
    for (const place of dealt.filter((_, turn) => turn % FOLDS === fold))
      answers[place] = answerOf(items[place], classifier);
  }
  return answers;
}

/** On part of the labels, no threshold may reach a precision that the whole does. */
function fitOrRefuseAll<Item>(items: Item[], fit: (items: Item[]) => Classifier<Item>): Classifier<Item> {
  try {
    return fit(items);
  } catch (error) {
    if (!(error instanceof SamesayError)) throw error;
    return { threshold: 1, probabilityOf: () => 0 };
  }
}

const verdictsOf = (answers: Answer[]): Answer[] => answers.map((one) => ({ ...one, probability: Number(one.isSame) }));

function scoresOf(answers: Answer[]): Scores {
  const { accuracy, f1, precision, recall } = scores(verdictsOf(answers), 1);
  return { ...scores(answers, 1), pairs: answers.length, accuracy, f1, precision, recall };
}

/** What the goal asks for, as one number. Recall counts only once the precision is met. */
function worthOf(answers: Answer[], { maximise, minPrecision }: ThresholdGoal): number {
  const cells = confusion(verdictsOf(answers), 1);
  const { truePositives: found, falsePositives: wrong, falseNegatives: missed } = cells;
  const [precision, recall] = [found / (found + wrong || 1), found / (found + missed || 1)];
  if (minPrecision !== undefined) return precision < minPrecision ? precision : 1 + recall;
  return maximise === 'f1' ? found / (2 * found + wrong + missed || 1) : -(wrong + missed);
}

function isBetter(after: Answer[], before: Answer[], goal: ThresholdGoal): boolean {
  const random = seededRandom(2);
  const wins = Array.from({ length: RESAMPLES }, () => {
    const drawn = after.map(() => Math.floor(random() * after.length));
    const [gained, had] = [after, before].map((answers) =>
      worthOf(
        drawn.map((place) => answers[place]),
        goal,
      ),
    );
    return Number(gained > had + 1e-9);
  });
  return mean(wins) >= CONFIDENCE;
}

/** Unequal weights make the pairs worth fewer equal ones: Kish's effective sample size. */
function boundOf(answers: Answer[]): PrecisionBound {
  const merged = answers.filter(({ isSame }) => isSame);
  const wrong = merged.filter(({ label }) => label === 0);
  const total = (some: Answer[], power: number = 1): number =>
    some.reduce((sum, { weight }) => sum + weight ** power, 0);
  const trials = total(merged) ** 2 / (total(merged, 2) || 1);
  const events = (trials * total(wrong)) / (total(merged) || 1);
  const leastPrecision = 1 - highestRate(Math.ceil(events - 1e-9), Math.round(trials));
  return { merges: merged.length, wrongMerges: wrong.length, leastPrecision };
}

export function validateFit<Item extends Labelled>(
  items: Item[],
  current: Classifier<Item>,
  fit: (items: Item[]) => Classifier<Item>,
  goal: ThresholdGoal,
): Required<Pick<ModelReport, 'before' | 'after' | 'validation'>> {
  const [before, after] = [items.map((item) => answerOf(item, current)), heldOutAnswers(items, fit)];
  const validation = {
    isRecommended: isBetter(after, before, goal),
    minPrecision: goal.minPrecision,
    before: boundOf(before),
    after: boundOf(after),
  };
  return { before: scoresOf(before), after: scoresOf(after), validation };
}
