import { mkdir } from 'node:fs/promises';
import { dedupe, startRun, type MatchingRun } from '@samesay/dedupe';
import { readCorpusQueries } from '@samesay/evaluation';
import { ModelCatalog, type Model } from '@samesay/model';
import { MatchingOptions } from '@samesay/proto';
import { openEmbedded } from '@samesay/sdk';
import { homePath } from '@samesay/system';
import { withRequestRun } from '../../request-model/recipe';
import { groupedRows, readTracker } from '../../request-model/trackers';
import { peer } from '../bench';

export interface Setting {
  from: string;
  /** `dev` is for choosing settings. */
  split: string;
  model: Model;
  folder: string;
}

export async function withRun<T>(
  { hash, folder }: Model,
  same: string,
  work: (run: MatchingRun) => Promise<T>,
): Promise<T> {
  const embedded = openEmbedded(new ModelCatalog(new Map([[hash, folder]])));
  const options = MatchingOptions.create({ same, compare: { model: hash, allowFallback: true } });
  return work(await startRun(options, embedded, { onProgress(): void {} })).finally(embedded.close);
}

export async function reportPeers<Result>(files: string[]): Promise<Result> {
  await mkdir(homePath('benchmarks'), { recursive: true });
  const cache = homePath('benchmarks', 'report-vectors.pickle');
  return peer<Result>('reports.py', ['sentence-transformers/all-MiniLM-L6-v2', cache, ...files]);
}

/** The groups that default settings make of SeaMonkey's reports, to be read: its links are too few to judge them. */
export async function strict({ from, model }: Setting): Promise<object> {
  const { rows, groups: known } = await readTracker(from, 'seamonkey');
  const { memberships, summary } = await withRun(model, 'meaning', (run) => dedupe(rows, run));
  const groups = Array.from({ length: summary.groups }, (): string[] => []);
  for (const [row, { group }] of memberships) groups[group - 1].push(`${known[row]} ${rows[row].text.split('\n')[0]}`);
  return { rows: rows.length, verifications: summary.verifications, groups };
}

/** The rows of BANKING77 that `request` folds at its default threshold, and the share that have their kept row's intent. */
export async function queries({ from, split, model }: Setting): Promise<object> {
  const all = await readCorpusQueries('banking77', split === 'dev' ? 'train' : 'test', { from });
  const some = split === 'dev' ? all.filter((_, row) => row % 13 < 4) : all;
  const { rows, groups } = await groupedRows(
    some.map(({ text }) => text),
    some.map(({ intent }) => intent),
  );
  const { memberships } = await withRequestRun(model, (run) => dedupe(rows, run));
  const folded = [...memberships].filter(([row, { kept }]) => row !== kept);
  const right = folded.filter(([row, { kept }]) => groups[row] === groups[kept]);
  return { rows: rows.length, folded: folded.length, purity: right.length / folded.length };
}
