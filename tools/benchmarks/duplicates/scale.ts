import { CANDIDATE_FLOOR, nearestLinks, plausibleItems, startRun } from '@samesay/dedupe';
import { readCorpusPairs } from '@samesay/evaluation';
import { floatsOf, mean, seededRandom } from '@samesay/math';
import { MatchingOptions } from '@samesay/proto';
import { batchesOf } from '@samesay/system';
import { samesay } from '../bench';
import { openDefaultModel } from '../scoring/embedded';
import { pick } from './e-mails';
import { costOf, dedupe, questions, semHash, warmUp, writeRows, writeTexts, type Setting } from './runs';

const GROWTH: number = 10;
const COPIED_SHARE = 0.05;
const NEIGHBOURS: number = 10;
const QUERIES: number = 4000;
const TEXTS_A_CALL: number = 2000;
const PAIRS_READ: number = 100;

/**
 * --fast on 100,000 and 1,000,000 distinct rows, with the same share of duplicates. A row has each quarter of its words
 * from another QQP question, or is the row before it less one word.
 */
export async function growth(setting: Setting): Promise<object> {
  const words = (await questions(setting)).map((text) => text.split(' '));
  const [count, random, texts] = [setting.rows ?? 1_000_000, seededRandom(2), new Set<string>()];
  for (let last: string[] = []; texts.size < count; texts.add(last.join(' '))) {
    const isCopy = last.length > 1 && random() < COPIED_SHARE;
    last = isCopy
      ? last.toSpliced(Math.floor(random() * last.length), 1)
      : [0, 1, 2, 3].flatMap((quarter) => {
          const own = pick(words, random);
          return own.slice((quarter * own.length) / 4, ((quarter + 1) * own.length) / 4);
        });
  }
  await warmUp(setting.folder);
  const runs = [];
  for (const rows of [count / GROWTH, count]) {
    const file = await writeTexts(setting.folder, 'questions', [...texts].slice(0, rows));
    const peer = rows < count ? costOf(await semHash(file)) : undefined;
    const { summary, ...run } = await dedupe(file, ['--fast', '--restart']);
    runs.push({ rows, ...costOf(run), duplicates: summary.duplicates, verifications: summary.verifications, semHash: peer });
  }
  return { runs, timeGrowth: runs[1].seconds / runs[0].seconds };
}

/**
 * Among 100,000 QQP questions, against exact search for a sample: the share of the ten nearest that a partitioned search
 * finds, and the share of the texts with a duplicate that `--fast` encodes.
 */
export async function recall(setting: Setting): Promise<object> {
  const texts = (await questions(setting)).slice(0, setting.rows ?? 100_000);
  const embedded = await openDefaultModel();
  const run = await startRun(MatchingOptions.create({ fast: true }), embedded, { onProgress(): void {} });
  const vectors = new Map<string, Float32Array>();
  for await (const some of batchesOf(texts, TEXTS_A_CALL)) {
    const found = await embedded.encoder.embed({ modelHash: run.plan.vectorModel, texts: some });
    some.forEach((text, at) => vectors.set(text, floatsOf(found.vectors[at])));
  }
  const vectorOf = (text: string): Float32Array => vectors.get(text) as Float32Array;
  const items = texts.map((text) => ({ text, scope: '', vector: vectorOf(text) }));
  const search = { count: NEIGHBOURS, floor: -Infinity };
  const exact = await nearestLinks(items.slice(0, QUERIES), items, search, run);
  const partitioned = await nearestLinks(items, items, search, run);
  const plausible = new Set(await plausibleItems(items, async (some) => some.map(vectorOf), run));
  await embedded.close();

  const found = (floor: number): number => {
    const links = exact.flat().filter(({ cosine }) => cosine >= floor);
    return mean(links.map(({ a, b }) => Number(partitioned[a].some((link) => link.b === b))));
  };
  const duplicates = exact.map(([nearest]) => nearest).filter(({ cosine }) => cosine >= run.plan.threshold);
  return {
    tenNearest: found(-Infinity),
    candidates: found(CANDIDATE_FLOOR),
    encodedShare: plausible.size / items.length,
    duplicatesEncoded: mean(duplicates.map(({ a, b }) => Number(plausible.has(a) && plausible.has(b)))),
  };
}

/** `score` on 100,000 and 1,000,000 rows. To spare time the model reads 100 pairs of each; the others are identical. */
export async function memory(setting: Setting): Promise<object> {
  const pairs = await readCorpusPairs('qqp', 'dev', setting);
  const count = setting.rows ?? 1_000_000;
  const runs = [];
  for (const length of [count / GROWTH, count]) {
    const rows = Array.from({ length }, (_, row) => {
      const { a, b } = pairs[row % pairs.length];
      return row < PAIRS_READ ? { a, b } : { a: `${row} ${a}`, b: `${row} ${a}` };
    });
    const file = await writeRows(setting.folder, 'pairs', rows);
    const { seconds, peakBytes } = await samesay(['score', file, '--out', `${file}.scored.jsonl`]);
    runs.push({ rows: length, seconds, peakGigabytes: peakBytes / 1e9 });
  }
  return { runs };
}
