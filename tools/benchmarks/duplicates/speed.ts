import { readCorpusQueries } from '@samesay/evaluation';
import { seededRandom } from '@samesay/math';
import { timed, type Timed } from '../bench';
import { pick } from './e-mails';
import { costOf, dedupe, questions, semHash, verificationsARow, warmUp, writeTexts, type Setting } from './runs';

const QUESTIONS = 100_000;
const TEMPLATED_ROWS: number = 5000;
const TEMPLATES: string[] = [
  'Your order ID has been shipped and will arrive soon.',
  'Invoice INV-ID for NAME is overdue.',
  'NAME reopened ticket #ID and asked for a call.',
  'Backup job ID failed because the disk is full.',
];
const NAMES: string[] = ['Ada Moss', 'Raj Patel', 'Lena Berg', 'Tom Okafor', 'Mei Lin'];

async function besideSemHash(file: string, folder: string): Promise<object> {
  await semHash(await warmUp(folder));
  const [peer, ours] = [await semHash(file), await dedupe(file, ['--fast', '--restart'])];
  const { rows, duplicates, verifications } = ours.summary;
  return {
    rows,
    semHash: { ...costOf(peer), duplicates: peer.keptRows[0].filter((kept, row) => kept !== row).length },
    fast: { ...costOf(ours), duplicates, verifications, timesThePeer: ours.seconds / peer.seconds },
  };
}

/** Whole processes on 100,000 QQP questions, start-up included. */
export async function fast(setting: Setting): Promise<object> {
  const texts = (await questions(setting)).slice(0, setting.rows ?? QUESTIONS);
  return besideSemHash(await writeTexts(setting.folder, 'questions', texts), setting.folder);
}

/** The same on BANKING77's train set, with default settings too. */
export async function speed(setting: Setting): Promise<object> {
  const { folder, baseline, rows } = setting;
  const texts = (await readCorpusQueries('banking77', 'train', setting)).slice(0, rows).map(({ text }) => text);
  const file = await writeTexts(folder, 'queries', texts);
  const unverified = await besideSemHash(file, folder);
  const { summary, ...run } = await dedupe(file, ['--restart']);
  const verified = { ...costOf(run), duplicates: summary.duplicates, verificationsARow: verificationsARow(summary) };
  if (!baseline) return { ...unverified, verified };

  const earlier = (path: string): Promise<Timed> =>
    timed(process.execPath, [baseline, 'dedupe', path, '--restart', '--out', `${path}.baseline.jsonl`]);
  await earlier(await warmUp(folder));
  const { seconds } = await earlier(file);
  return { ...unverified, verified, baseline: { seconds }, timesTheBaseline: run.seconds / seconds };
}

/** Distinct rows from a few templates, each with an id of its own, so that every merge is wrong. */
export async function templated(setting: Setting): Promise<object> {
  const random = seededRandom(1);
  const texts = Array.from({ length: setting.rows ?? TEMPLATED_ROWS }, (_, row) =>
    pick(TEMPLATES, random)
      .replace('ID', String(100_000 + 7 * row))
      .replace('NAME', pick(NAMES, random)),
  );
  const file = await writeTexts(setting.folder, 'templated', texts);
  await warmUp(setting.folder);
  const run = async (...flags: string[]): Promise<object> => {
    const { seconds, summary } = await dedupe(file, [...flags, '--restart']);
    return { seconds, merged: summary.duplicates, verificationsARow: verificationsARow(summary) };
  };
  return { rows: texts.length, default: await run(), fast: await run('--fast') };
}
