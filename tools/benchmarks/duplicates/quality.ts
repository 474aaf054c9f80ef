import { readCorpusPairs, readCorpusQueries } from '@samesay/evaluation';
import { scores, seededRandom } from '@samesay/math';
import { asEMail } from './e-mails';
import { dedupe, semHash, verificationsARow, writeTexts, type KeptRows, type Setting } from './runs';

interface Folding {
  threshold: number;
  folded: number;
  /** The share of folded rows that have their kept row's intent. */
  purity: number;
}

const PURITY: number = 0.95;
const STEP: number = 0.025;
// The step under the best threshold is then cut this much finer, to about the fineness of the peer's.
const FINER: number = 5;

const steps = (from: number, step: number): number[] =>
  Array.from({ length: Math.round((1 - from) / step) }, (_, index) => Number((from + index * step).toFixed(3)));

const PEER_THRESHOLDS: number[] = steps(0.6, 0.01);
const FAST_THRESHOLDS: number[] = [0.6, 0.65, 0.7, 0.75, 0.8, 0.9];

/** The pooled texts of a corpus's pairs. A pair is found when its texts share a group. */
async function pooled(name: string, setting: Setting): Promise<{ file: string; f1(kept: KeptRows): number }> {
  const labelled = (await readCorpusPairs(name, setting.split, setting)).slice(0, (setting.rows ?? Infinity) / 2);
  const texts = [...new Set(labelled.flatMap(({ a, b }) => [a, b]))];
  const rows = new Map(texts.map((text, row) => [text, row]));
  return {
    file: await writeTexts(setting.folder, name, texts),
    f1(kept) {
      const keptOf = (text: string): number => kept[rows.get(text) as number];
      const found = labelled.map(({ a, b, label }) => ({ label, probability: Number(keptOf(a) === keptOf(b)) }));
      return scores(found, 0.5).f1 ?? 0;
    },
  };
}

const bestOf = <Point extends { f1: number }>(points: Point[]): Point => points.toSorted((x, y) => y.f1 - x.f1)[0];

/** Default settings on pooled QQP and PAWS, beside SemHash at its best single threshold. */
export async function pairs(setting: Setting): Promise<object> {
  const [ours, peers] = [[] as { f1: number; verificationsARow: number }[], [] as number[][]];
  for (const name of ['qqp', 'paws']) {
    const { file, f1 } = await pooled(name, setting);
    const { kept, summary } = await dedupe(file, []);
    ours.push({ f1: f1(kept), verificationsARow: verificationsARow(summary) });
    peers.push((await semHash(file, PEER_THRESHOLDS)).keptRows.map(f1));
  }
  const points = PEER_THRESHOLDS.map((threshold, at) => {
    const [qqp, paws] = peers.map((curve) => curve[at]);
    return { threshold, qqp, paws, f1: (qqp + paws) / 2 };
  });
  return { samesay: { qqp: ours[0], paws: ours[1], f1: (ours[0].f1 + ours[1].f1) / 2 }, semHash: bestOf(points) };
}

/** `--fast` and SemHash on pooled QQP, each at its best threshold and at its default. The later runs reuse the first. */
export async function fastPairs(setting: Setting): Promise<object> {
  const { file, f1 } = await pooled('qqp', setting);
  const ours: { threshold: number; f1: number }[] = [];
  for (const threshold of FAST_THRESHOLDS)
    ours.push({ threshold, f1: f1((await dedupe(file, ['--fast', '--threshold', `${threshold}`])).kept) });
  const { keptRows } = await semHash(file, PEER_THRESHOLDS);
  const peer = PEER_THRESHOLDS.map((threshold, at) => ({ threshold, f1: f1(keptRows[at]) }));
  const [fast, other] = [ours, peer].map((points) => ({
    best: bestOf(points),
    atDefault: points.find(({ threshold }) => threshold === 0.9),
  }));
  return { fast, semHash: other };
}

function foldingOf(kept: KeptRows, intents: string[], threshold: number): Folding {
  const folded = [...kept.keys()].filter((row) => kept[row] !== row);
  const right = folded.filter((row) => intents[row] === intents[kept[row]]);
  return { threshold, folded: folded.length, purity: folded.length > 0 ? right.length / folded.length : 1 };
}

const mostAtPurity = (foldings: Folding[]): Folding | undefined =>
  foldings.filter(({ purity }) => purity >= PURITY).sort((x, y) => y.folded - x.folded)[0];

/** As for the peer, the best of a range of thresholds. The later runs reuse the first. */
async function foldRequests(
  file: string,
  flags: string[],
  intents: string[],
): Promise<{ atDefault: Folding; atPurity?: Folding }> {
  const run = async (chosen: string[]): Promise<Folding> => {
    const { kept, summary } = await dedupe(file, ['--same', 'request', ...flags, ...chosen]);
    return foldingOf(kept, intents, summary.threshold);
  };
  const foldings = [await run([])];
  for (const threshold of steps(0.4, STEP)) foldings.push(await run(['--threshold', String(threshold)]));
  const coarse = mostAtPurity(foldings)?.threshold ?? 1;
  for (let step = 1; step < FINER; step++)
    foldings.push(await run(['--threshold', (coarse - (step * STEP) / FINER).toFixed(3)]));
  return { atDefault: foldings[0], atPurity: mostAtPurity(foldings) };
}

/** The rows of BANKING77's test set that are folded at 95% purity: as they are, and as e-mails under --clean. */
export async function requests(setting: Setting): Promise<object> {
  const queries = (await readCorpusQueries('banking77', 'test', setting)).slice(0, setting.rows);
  const [texts, intents] = [queries.map(({ text }) => text), queries.map(({ intent }) => intent)];
  const file = await writeTexts(setting.folder, 'queries', texts);
  const plain = await foldRequests(file, [], intents);
  const random = seededRandom(1);
  const mails = texts.map((text) => asEMail(text, texts, random));
  const cleaned = await foldRequests(await writeTexts(setting.folder, 'mails', mails), ['--clean'], intents);

  const thresholds = steps(0.7, 0.0025);
  const { keptRows } = await semHash(file, thresholds);
  const best = mostAtPurity(keptRows.map((kept, at) => foldingOf(kept, intents, thresholds[at])));
  const shareKept = (cleaned.atPurity?.folded ?? 0) / (plain.atPurity?.folded ?? NaN);
  return { rows: texts.length, samesay: plain, semHash: best, cleaned: { ...cleaned, shareKept } };
}

/** The rows of BANKING77's test set that default settings remove. */
export async function meanings(setting: Setting): Promise<object> {
  const queries = (await readCorpusQueries('banking77', 'test', setting)).slice(0, setting.rows);
  const [texts, intents] = [queries.map(({ text }) => text), queries.map(({ intent }) => intent)];
  const { kept, summary, seconds } = await dedupe(await writeTexts(setting.folder, 'queries', texts), []);
  return { ...foldingOf(kept, intents, summary.threshold), verificationsARow: verificationsARow(summary), seconds };
}
