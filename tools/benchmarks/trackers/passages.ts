// A training set in which some of a test set's questions are planted, each between other sentences.
import { Groups, match } from '@samesay/dedupe';
import { readCorpusPairs } from '@samesay/evaluation';
import { seededRandom, shuffled } from '@samesay/math';
import { wordsOf, type LabelledPair } from '@samesay/text';
import { groupedRows } from '../../request-model/trackers';
import { pick } from '../duplicates/e-mails';
import { withRun, type Setting } from './runs';

const QUESTIONS = 1000;
const CLEAN_ROWS = { test: 9000, dev: 3000 };
const FILLER_PAIRS = 750;
const THRESHOLDS: number[] = [0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5];

const keyOf = (text: string): string => wordsOf(text.replace(/-[LR][RS]B-/g, '')).join('');

/** Names a question's cluster of labelled duplicates. */
function clustering(pairs: LabelledPair[]): (text: string) => number {
  const keys = new Map([...new Set(pairs.flatMap(({ a, b }) => [a, b].map(keyOf)))].map((key, at) => [key, at]));
  const groups = new Groups(keys.size);
  const clusterOf = (text: string): number => groups.rootOf(keys.get(keyOf(text)) as number);
  for (const { a, b, label } of pairs)
    if (label && clusterOf(a) !== clusterOf(b)) groups.merge(clusterOf(a), clusterOf(b), 1);
  return clusterOf;
}

export async function passages({ from, split, model }: Setting): Promise<object> {
  const random = seededRandom(1);
  const [dev, test] = await Promise.all(['dev', 'test'].map((name) => readCorpusPairs('qqp', name, { from })));
  const clusterOf = clustering([...dev, ...test]);
  const pairs = shuffled(split === 'dev' ? dev : test, random);
  const planted = [
    ...new Map(pairs.filter(({ label }) => label).map((pair) => [clusterOf(pair.a), pair])).values(),
  ].slice(0, QUESTIONS);
  const leaked = new Set(planted.map(({ a }) => clusterOf(a)));
  const clean = [...new Set(pairs.flatMap(({ a, b }) => [a, b]))].filter((text) => !leaked.has(clusterOf(text)));
  const fillers = (await readCorpusPairs('paws', 'dev', { from })).slice(0, FILLER_PAIRS).map(({ a }) => a);
  const frames = [
    (question: string): string => `${question} ${pick(fillers, random)} ${pick(fillers, random)}`,
    (question: string): string => `Question: ${question}\nAnswer: ${pick(fillers, random)}`,
    (question: string): string => `${pick(fillers, random)} ${question}\n\n${pick(fillers, random)}`,
  ];
  const inner = [
    ...planted.map(({ a, b }, at) => (at % 2 ? b : a)),
    ...shuffled(clean, random).slice(0, CLEAN_ROWS[split === 'dev' ? 'dev' : 'test']),
  ];
  const { rows } = await groupedRows(
    inner.map((question) => pick(frames, random)(question)),
    [],
  );
  const { rows: questions } = await groupedRows(
    planted.map(({ a }) => a),
    [],
  );

  return withRun(model, 'passage', async (run) => {
    const { threshold } = run.plan;
    const plan = { ...run.plan, threshold: split === 'dev' ? THRESHOLDS[0] : threshold };
    const { matches } = await match(rows, questions, 1, {
      ...run,
      plan: { ...plan, floor: (plan.floor * threshold) / plan.threshold },
    });
    const at = (least: number): object => {
      const found = rows.map((_, row) => matches.get(row)?.find(({ probability }) => probability >= least));
      const share = (counts: (row: number) => boolean): number => {
        const own = [...rows.keys()].filter(counts);
        return own.filter((row) => found[row] && (row >= QUESTIONS || found[row].id === row + 1)).length / own.length;
      };
      const [verbatim, reworded] = [0, 1].map((parity) => share((row) => row < QUESTIONS && row % 2 === parity));
      return { threshold: least, verbatim, reworded, cleanFlagged: share((row) => row >= QUESTIONS) };
    };
    const flagged = [...matches].filter(([row, { length }]) => row >= QUESTIONS && length > 0).slice(0, 30);
    const examples = flagged.map(
      ([row, [{ probability, text }]]) => `${probability.toFixed(2)} ${inner[row]} | ${text}`,
    );
    return { rows: rows.length, ...at(threshold), ...(split === 'dev' && { curve: THRESHOLDS.map(at) }), examples };
  });
}
