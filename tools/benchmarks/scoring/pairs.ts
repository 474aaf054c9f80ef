import { readFileSync } from 'node:fs';
import { readCorpusPairs, type CorpusOptions } from '@samesay/corpora';
import { compareEach, type Gateway } from '@samesay/handlers-gateway';
import { packagePath } from '@samesay/provision';
import { CompareOptions, type Verdict } from '@samesay/proto';
import type { LabelledPair, Pair } from '@samesay/text';

export const CORPORA: string[] = ['mrpc', 'qqp', 'paws'];

/** The first `count` pairs of each corpus, taking the corpora in turn. */
export async function equalMix(split: 'dev' | 'test', count: number, source: CorpusOptions): Promise<LabelledPair[]> {
  const sets = await Promise.all(CORPORA.map((corpus) => readCorpusPairs(corpus, split, source)));
  return Array.from({ length: count }, (_, row) => sets.map((pairs) => pairs[row])).flat();
}

/** Model-written and model-labelled, on subjects that the generator's bank leaves out. */
export function hardPairs(split: 'dev' | 'test'): (LabelledPair & { kind: string })[] {
  const path = packagePath('tools', 'benchmarks', 'scoring', 'hard-pairs', `${split}.tsv`);
  const [, ...rows] = readFileSync(path, 'utf8').trim().split('\n');
  return rows
    .map((row) => row.split('\t'))
    .map(([kind, a, b, label]) => ({ kind, a, b, label: label === '1' ? 1 : 0 }));
}

export async function verdictsOf(gateway: Gateway, pairs: Pair[], full: boolean = false): Promise<Verdict[]> {
  const verdicts: Verdict[] = [];
  const options = CompareOptions.create({ full });
  for await (const [, { verdict, failure }] of compareEach(gateway, pairs, ({ a, b }) => ({ a, b }), options)) {
    if (!verdict) throw new Error(failure?.message);
    verdicts.push(verdict);
  }
  return verdicts;
}
