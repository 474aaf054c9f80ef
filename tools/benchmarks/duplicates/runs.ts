import { existsSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { DedupeSummary } from '@samesay/dedupe';
import { readCorpusPairs } from '@samesay/evaluation';
import { seededRandom, shuffled } from '@samesay/math';
import { homePath } from '@samesay/system';
import { peer, samesay, type Timed } from '../bench';

export interface Setting {
  folder: string;
  from?: string;
  rows?: number;
  /** `dev` is for choosing settings. */
  split: string;
  /** The cli.js of another version, to be timed too. */
  baseline?: string;
}

export type Benchmark = (setting: Setting) => Promise<object>;

/** For each row, the row that its group keeps. */
export type KeptRows = number[];

const PEER_MODEL: string = 'sentence-transformers/all-MiniLM-L6-v2';

export async function writeRows(folder: string, name: string, rows: object[]): Promise<string> {
  const path = join(folder, `${name}.jsonl`);
  await writeFile(path, rows.map((row) => `${JSON.stringify(row)}\n`).join(''));
  return path;
}

export function writeTexts(folder: string, name: string, texts: string[]): Promise<string> {
  const rows = texts.map((text) => ({ text }));
  return writeRows(folder, name, rows);
}

export async function dedupe(
  file: string,
  flags: string[],
): Promise<Timed & { summary: DedupeSummary; kept: KeptRows }> {
  const out = `${file}.grouped.jsonl`;
  const run = await samesay(['dedupe', file, '--out', out, '--json', ...flags]);
  const lines = (await readFile(out, 'utf8')).trim().split('\n');
  const kept = lines.map((line, row) => ((JSON.parse(line) as { duplicate_of?: number }).duplicate_of ?? row + 1) - 1);
  return { ...run, summary: JSON.parse(run.stdout) as DedupeSummary, kept };
}

/** Downloads and graphs are made once for a machine, and are no part of a timed run. */
export async function warmUp(folder: string): Promise<string> {
  const file = await writeTexts(folder, 'warm-up', ['The door is open.', 'The door is open now.']);
  await dedupe(file, ['--same', 'request', '--restart']);
  return file;
}

/** With a static model of the shape of its default, which is made once. Its own default threshold is 0.9. */
export async function semHash(
  file: string,
  thresholds: number[] = [0.9],
): Promise<Omit<Timed, 'stdout'> & { keptRows: KeptRows[] }> {
  const model = homePath('benchmarks', 'static-model');
  if (!existsSync(model)) await peer('distil.py', [PEER_MODEL, model]);
  return peer('semhash_groups.py', [model, file, ...thresholds.map(String)]);
}

/** The distinct questions of QQP's training pairs, shuffled. */
export async function questions({ from }: Pick<Setting, 'from'>): Promise<string[]> {
  const pairs = await readCorpusPairs('qqp', 'train-subset', { from });
  return shuffled([...new Set(pairs.flatMap(({ a, b }) => [a, b]))], seededRandom(1));
}

export const costOf = ({ seconds, peakBytes }: Omit<Timed, 'stdout'>): Record<'seconds' | 'peakGigabytes', number> => ({
  seconds,
  peakGigabytes: peakBytes / 1e9,
});

export function verificationsARow({ verifications, rows }: DedupeSummary): number {
  return verifications / rows;
}
