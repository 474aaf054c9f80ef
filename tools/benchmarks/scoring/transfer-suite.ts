// Dev pairs from six corpora that no weight of a preset was trained on.
import { join } from 'node:path';
import { readCorpusPairs } from '@samesay/evaluation';
import { seededRandom, shuffled } from '@samesay/math';
import type { LabelledPair } from '@samesay/text';
import { readTsv, readTsvPairs } from './pairs';

export const MOST_PAIRS = 1000;

/** Each question with the next of its cluster, and with the next on its subject that is in another cluster. */
export function covidPairs(rows: Record<string, string>[]): LabelledPair[] {
  // A category reads "Subject - Question".
  const subjectOf = (category: string): string => category.split(' - ')[0];
  const questions = shuffled(rows, seededRandom(1));
  return questions.flatMap(({ text: a, cluster, category }, place) => {
    const later = questions.slice(place + 1).filter(({ text }) => text !== a);
    const same = later.find((other) => other.cluster === cluster);
    const near = later.find((other) => subjectOf(other.category) === subjectOf(category) && other.cluster !== cluster);
    if (!cluster || !same || !near) return [];
    return [{ a, b: same.text, label: 1 } as const, { a, b: near.text, label: 0 } as const];
  });
}

export async function transferSuite(from: string): Promise<Record<string, LabelledPair[]>> {
  const dev = (name: string): LabelledPair[] => readTsvPairs(join(from, name, 'dev.tsv'));
  const suite: Record<string, LabelledPair[]> = {
    MRPC: await readCorpusPairs('mrpc', 'dev', { from }),
    QQP: await readCorpusPairs('qqp', 'dev', { from }),
    MultiPIT: dev('multipit-expert'),
    SICK: dev('sick'),
    'SemEval CQA': dev('semeval-cqa'),
    'COVID-Q': covidPairs(readTsv(join(from, 'covid-q', 'all.tsv'))),
  };
  const sample = (pairs: LabelledPair[]): LabelledPair[] => shuffled(pairs, seededRandom(2)).slice(0, MOST_PAIRS);
  return Object.fromEntries(Object.entries(suite).map(([name, pairs]) => [name, sample(pairs)]));
}
