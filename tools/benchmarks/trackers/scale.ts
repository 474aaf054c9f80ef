import { dedupe } from '@samesay/dedupe';
import { groupedRows, readReports, TRACKER_TERMS } from '../../request-model/trackers';
import { writeRows } from '../duplicates/runs';
import { reportPeers, withRun, type Setting } from './runs';

const SIZES = { warmUp: 50, small: 1000, large: 10_000 };

/** CPU seconds of `dedupe --same request` on even samples of the five trackers, with nothing cached and no start-up. */
export async function scale({ from, model, folder }: Setting): Promise<object> {
  const all = Object.keys(TRACKER_TERMS).flatMap((name) => readReports(from, name));
  const sample = (count: number): Record<string, string>[] =>
    Array.from({ length: count }, (_, row) => all[Math.floor((row * all.length) / count)]);
  const [, small, large] = await withRun(model, 'request', async (run) => {
    const seconds: number[] = [];
    for (const count of Object.values(SIZES)) {
      const { rows } = await groupedRows(
        sample(count).map(({ title, body }) => `${title}\n\n${body}`),
        [],
      );
      const started = process.cpuUsage();
      await dedupe(rows, { ...run, plan: { ...run.plan, restart: true } });
      const { user, system } = process.cpuUsage(started);
      seconds.push((user + system) / 1e6);
      console.error(`${count} reports: ${seconds.at(-1)} s`);
    }
    return seconds;
  });
  const file = await writeRows(folder, 'reports', sample(SIZES.large));
  const { workCpuSeconds: semHash } = await reportPeers<{ workCpuSeconds: number }>('time', [file]);
  return { small, large, growth: large / small, semHash, timesThePeer: large / semHash };
}
