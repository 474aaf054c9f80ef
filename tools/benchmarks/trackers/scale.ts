import { readReports, TRACKER_TERMS } from '../../request-model/trackers';
import { costOf, dedupe, semHash, warmUp, writeTexts } from '../duplicates/runs';
import type { Setting } from './runs';

const SIZES = { small: 1000, large: 10_000 };

/** Whole processes of `dedupe --same request` on even samples of the five trackers, with nothing cached. */
export async function scale({ from, folder }: Setting): Promise<object> {
  const all = Object.keys(TRACKER_TERMS).flatMap((name) => readReports(from, name));
  const sample = (count: number): Promise<string> => {
    const reports = Array.from({ length: count }, (_, row) => all[Math.floor((row * all.length) / count)]);
    const texts = reports.map(({ title, body }) => `${title}\n\n${body}`);
    return writeTexts(folder, `reports-${count}`, texts);
  };
  await semHash(await warmUp(folder));
  const [few, many] = [await sample(SIZES.small), await sample(SIZES.large)];
  const small = costOf(await dedupe(few, ['--same', 'request', '--restart']));
  const large = costOf(await dedupe(many, ['--same', 'request', '--restart']));
  return { small, large, growth: large.seconds / small.seconds, semHash: costOf(await semHash(many)) };
}
