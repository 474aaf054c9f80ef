// Each tracker in turn is scored by numbers that were fitted without it.
import { scoreGroups } from '@samesay/dedupe';
import { mean } from '@samesay/math';
import { exampleSets, fitOn, under, UNFITTED, withRequestRun } from '../../request-model/recipe';
import { readReports, readTracker, TRACKER_TERMS } from '../../request-model/trackers';
import { writeRows } from '../duplicates/runs';
import { reportPeers, type Setting } from './runs';

/** `f1` has a curve over the thresholds for each way of using them. */
type PeerScores = { thresholds: number[]; trackers: Record<string, { topFive: number; f1: number[][] }>[] };

const NAMES: string[] = Object.keys(TRACKER_TERMS);

const byTracker = (values: number[]): Record<string, number> => ({
  ...Object.fromEntries(NAMES.map((name, at) => [name, values[at]])),
  mean: mean(values),
});

/** A peer gets the one threshold, and the way of grouping, that is best over all five. */
async function peers({ from, folder }: Setting): Promise<object> {
  const files = await Promise.all(NAMES.map((name) => writeRows(folder, name, readReports(from, name))));
  const { thresholds, trackers } = await reportPeers<PeerScores>(files);
  const described = Object.keys(trackers[0]).map((name) => {
    const own = trackers.map((scores) => scores[name]);
    const [best] = own[0].f1
      .flatMap((_, way) =>
        thresholds.map((threshold, at) => ({ threshold, f1: byTracker(own.map(({ f1 }) => f1[way][at])) })),
      )
      .sort((x, y) => y.f1.mean - x.f1.mean);
    return [name, { topFive: byTracker(own.map(({ topFive }) => topFive)), ...best }];
  });
  return Object.fromEntries(described) as object;
}

export async function leftOut(setting: Setting): Promise<object> {
  const { from, model } = setting;
  const scores = await withRequestRun(model, async (run) => {
    const start = { ...run.plan.request, ...UNFITTED };
    const sets = await exampleSets(from, under(run, start));
    const found = [];
    for (const name of NAMES) {
      const request = fitOn(
        start,
        sets.filter((set) => set.name !== name),
      );
      found.push(await scoreGroups(await readTracker(from, name), under(run, request)));
    }
    return found;
  });
  const samesay = {
    topFive: byTracker(scores.map(({ originalInTopFive }) => originalInTopFive)),
    f1: byTracker(scores.map(({ f1 }) => f1)),
    precision: byTracker(scores.map(({ precision }) => precision ?? 0)),
    recall: byTracker(scores.map(({ recall }) => recall)),
  };
  return { samesay, ...(await peers(setting)) };
}
