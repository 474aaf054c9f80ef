import { readCorpusPairs, readCorpusQueries } from '@samesay/corpora';
import type { WeightedPair } from '@samesay/handlers-trainer';
import { hardPairs } from '../benchmarks/scoring/pairs';
import { calibrationSets, chooseData, type Sources } from './recipe';

export interface Data {
  sources: Sources;
  devSets: Map<string, WeightedPair[]>;
}

/** `from` holds the corpora, as `samesay data --from` takes them. Without it they are those that `samesay data` has. */
export async function readData(from?: string): Promise<Data> {
  const queries = [
    ...(await readCorpusQueries('banking77', 'train', { from })),
    ...(await readCorpusQueries('clinc150', 'all', { from })),
  ];
  const sources = chooseData(await readCorpusPairs('paws', 'dev', { from }), queries);
  const devSets = calibrationSets({
    PAWS: sources.paws.dev,
    generated: sources.generated.dev,
    hard: hardPairs('dev'),
    MRPC: await readCorpusPairs('mrpc', 'dev', { from }),
    QQP: await readCorpusPairs('qqp', 'dev', { from }),
  });
  return { sources, devSets };
}
