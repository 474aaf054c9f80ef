// `calibrate --same request`: a model's numbers for that sense, fitted again to a user's labels.
import { basename, resolve } from 'node:path';
import { logit, precisionRecallCurve, type Prediction } from '@samesay/math';
import {
  checkDestination,
  SUREST,
  writeModel,
  type Model,
  type RequestModel,
  type ThresholdGoal,
} from '@samesay/model';
import { SamesayError } from '@samesay/system';
import type { LabelledPair } from '@samesay/text';
import { validateFit, type ModelReport } from '@samesay/training';
import type { GroupedRows } from '../known-groups';
import type { MatchingRun } from '../plan';
import { rowsOfTexts } from '../rows';
import { defaultThreshold } from '../senses';
import {
  evidenceOn,
  examplesIn,
  fitRequest,
  labelledCandidates,
  type Example,
  type JudgedPair,
  type LabelledRows,
} from './fit';
import { logOddsUnder, probabilityOf } from './scoring';

export interface RequestCalibration {
  model: Model;
  /** Names the labels in the model's record. */
  name: string;
  labels: GroupedRows | (LabelledPair & { weight?: number })[];
  goal: ThresholdGoal;
  out: string;
}

const LEAST_OF_A_LABEL = 5;
// A few labels move little but the bias, and thousands move everything.
const STRENGTH = 0.3;
// Fewer pairs that differ only in details cannot show that those matter.
const LEAST_FOLDED = 3;

async function pooled(
  labels: Exclude<RequestCalibration['labels'], GroupedRows>,
  run: MatchingRun,
): Promise<LabelledRows> {
  const pairs = labels.map(({ label, weight = 1 }, at) => ({ a: 2 * at, b: 2 * at + 1, label, weight }));
  const rows = await rowsOfTexts(
    labels.flatMap(({ a, b }) => [a, b]),
    run,
  );
  return { rows, pairs: pairs.filter(({ weight }) => weight > 0) };
}

const probabilityUnder = (model: RequestModel, { evidence, isFolded }: JudgedPair): number =>
  evidence ? probabilityOf(logOddsUnder(model, evidence)) : isFolded ? SUREST : 0;

const predict = (model: RequestModel, examples: Example[]): Prediction[] =>
  examples.map((example) => ({ label: example.label, probability: probabilityOf(logOddsUnder(model, example)) }));

/** The goal moves the bias, so that the threshold stays the sense's own. */
function fitted(
  start: RequestModel,
  examples: Example[],
  { maximise, minPrecision }: ThresholdGoal,
): RequestModel | undefined {
  const model = fitRequest(start, examples, STRENGTH);
  if (maximise !== 'f1' && minPrecision === undefined) return model;
  const curve = precisionRecallCurve(predict(model, examples));
  const worth = ({ precision, recall }: (typeof curve)[number]): number =>
    maximise === 'f1' ? (precision * recall) / (precision + recall || 1) : recall;
  const [best] = curve.filter(({ precision }) => precision >= (minPrecision ?? 0)).sort((x, y) => worth(y) - worth(x));
  if (!best) return undefined;
  const shift = logit((best.threshold + (curve[curve.indexOf(best) + 1]?.threshold ?? 0)) / 2);
  const [sentences, reports] = [model.sentences, model.reports].map((kind) => ({ ...kind, bias: kind.bias - shift }));
  return { ...model, sentences, reports };
}

/** `run` is of the sense `request`, with the model that is calibrated. */
export async function calibrateRequest(
  { model, name, labels, goal: given, out }: RequestCalibration,
  run: MatchingRun,
): Promise<ModelReport> {
  await checkDestination(out);
  const { plan } = run;
  const choose = (own: MatchingRun): Promise<LabelledRows> =>
    'rows' in labels ? labelledCandidates(labels, own) : pooled(labels, own);
  let first = await evidenceOn(await choose(run), run);
  let [pairs, start] = [first, plan.request];
  const folded = first.filter(({ isFolded }) => isFolded);
  const parted = folded.filter(({ label }) => label === 0).length;
  if (parted >= LEAST_FOLDED && 2 * parted > folded.length) {
    start = { ...plan.request, details: undefined };
    const withDetails = { ...run, plan: { ...plan, request: start } };
    const chosen = await choose(withDetails);
    [first, pairs] = [await evidenceOn(chosen, run), await evidenceOn(chosen, withDetails)];
  }
  const examples = examplesIn(pairs);

  const counts = [0, 1].map((label) => examples.filter((example) => example.label === label).length);
  if (Math.min(...counts) < LEAST_OF_A_LABEL) {
    const found = `${name} gives ${counts[1]} pairs of duplicates and ${counts[0]} others to fit on`;
    throw new SamesayError('invalid-input', `${found}. Label at least ${LEAST_OF_A_LABEL} of each.`);
  }
  // Among a file's candidates most are no duplicates, so accuracy would favour finding none.
  const byF1 = !Array.isArray(labels) && given.minPrecision === undefined;
  const goal: ThresholdGoal = { ...given, maximise: given.maximise ?? (byF1 ? 'f1' : undefined) };
  const request = fitted(start, examples, goal);
  if (!request) {
    const reason = `No threshold reaches a precision of ${goal.minPrecision} on these labels`;
    throw new SamesayError('invalid-input', `${reason}. Lower \`minPrecision\`.`);
  }

  const threshold = defaultThreshold('request', model.manifest);
  // Each pair has the evidence of both models, which may leave out different details.
  const validated = validateFit(
    pairs.map((pair, at) => ({ ...pair, earlier: first[at] })),
    { threshold, probabilityOf: ({ earlier }) => probabilityUnder(plan.request, earlier) },
    (some) => {
      const numbers = fitted(start, examplesIn(some), goal) ?? request;
      return { threshold, probabilityOf: (pair) => probabilityUnder(numbers, pair) };
    },
    goal,
  );
  const source = {
    name: basename(name),
    pairs: examples.length,
    terms: 'as its owner sets',
    use: 'calibration' as const,
  };
  const training = { ...model.manifest.training, data: [...model.manifest.training.data, source] };
  const manifest = { ...model.manifest, name: basename(resolve(out)), request, training };
  return { modelHash: (await writeModel(out, manifest, model.weightsPath)).hash, threshold, ...validated };
}
