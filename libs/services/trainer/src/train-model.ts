import { mkdir, rm } from 'node:fs/promises';
import { basename } from 'node:path';
import type { Scores } from '@samesay/math';
import {
  checkDestination,
  fitFactors,
  isEnglish,
  writeModel,
  type DataSource,
  type Manifest,
  type Model,
} from '@samesay/model';
import { SamesayError } from '@samesay/system';
import { compareLiterals, diffSentences } from '@samesay/text';
import {
  type TrainingReport,
  apartFrom,
  checkLabels,
  holdOut,
  resolveSettings,
  type RequestedSettings,
  type Settings,
  type SourcedPair,
  type Split,
  type Start,
  type TrainOptions,
} from '@samesay/training';
import { scoreWithModel, readingsOf, recalibrate, scoresUnder, type ScoredPair } from './calibration';
import { crossValidate, splitIntoFolds } from './cross-validation';
import { type TrainerDependencies, unweighted, USERS_TERMS, usablePairs, type Labels } from './inputs';
import { draftModel, fitWeights } from './fitting';
import { LEAST_TRAINING_PAIRS, planTraining } from './planning';

interface TrainRequest {
  labels: Labels;
  dev?: Labels;
  /** Called once the labels have passed their checks, since it may download. */
  start(): Promise<Start>;
  options: TrainOptions;
  name: string;
  out: string;
  /** Holds the checkpoints. The same request with the same folder resumes. It is removed on success. */
  workFolder: string;
}

const DEV_PAIRS: Record<'least' | 'most', number> = { least: 10, most: 2000 };
const CONFLICTING_PAIRS = 200;

function splitFor(
  pairs: SourcedPair[],
  { labels, dev }: TrainRequest,
  settings: Settings,
  dependencies: TrainerDependencies,
): Split<SourcedPair> {
  const held = dev && usablePairs(unweighted(dev), settings.conflicts, DEV_PAIRS.least, dependencies.onNote);
  const size = Math.min(Math.max(Math.round(pairs.length * settings.devShare), DEV_PAIRS.least), DEV_PAIRS.most);
  const split = held ? { train: apartFrom(pairs, held), dev: held } : holdOut(pairs, size, settings.seed);
  const lost = pairs.length - split.train.length - (held ? 0 : split.dev.length);
  if (lost > 0) dependencies.onNote(`Pairs left out for sharing a text with the dev split: ${lost}.`);
  if (held) checkLabels(split.train, `Without the texts of ${dev.name}, ${labels.name}`, LEAST_TRAINING_PAIRS);
  return split;
}

/** The command that makes this model again, which model.json records. */
function commandOf({ labels, dev, name, options }: TrainRequest, start: Start, settings: RequestedSettings): string {
  const origin = 'model' in start ? { model: start.model.manifest.name } : { backbone: start.backbone.name };
  const flags = Object.entries({ out: name, dev: dev && basename(dev.name), ...origin, ...settings, ...options.goal });
  const kebabCase = (name: string): string => name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
  const words = flags.flatMap(([setting, value]) =>
    value === undefined ? [] : [`--${kebabCase(setting)}`, String(value) || 'none'],
  );
  const quoted = (word: string): string =>
    /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
  return ['samesay', 'train', basename(labels.name), ...words].map(quoted).join(' ');
}

/** No network sees a conflict, which code settles first, and a small dev split holds too few to learn from. */
async function withFittedLiterals(
  draft: Model,
  train: SourcedPair[],
  dependencies: TrainerDependencies,
): Promise<Manifest> {
  const reader = { isEnglish: isEnglish(draft.manifest.language) };
  const conflicting = train
    .slice(0, DEV_PAIRS.most)
    .filter((pair) => compareLiterals(pair, diffSentences(pair), reader).conflicts.length > 0);
  if (!conflicting.some(({ label }) => label === 1)) return draft.manifest;
  const sample = conflicting.slice(0, CONFLICTING_PAIRS);
  const scored = await scoreWithModel(draft, sample, 'Reading conflicts', dependencies);
  return fitFactors(draft.manifest, readingsOf(scored));
}

/** An unreachable `minPrecision` must not cost the user the whole run. */
function calibrated(
  draft: Manifest,
  scored: ScoredPair[],
  { goal }: TrainOptions,
  dependencies: TrainerDependencies,
): Manifest {
  try {
    return recalibrate(draft, scored, goal);
  } catch (error) {
    if (!(error instanceof SamesayError)) throw error;
    dependencies.onNote(`${error.message} The model is written with the threshold 0.5.`);
    return recalibrate(draft, scored, {});
  }
}

/** From labels to a calibrated model. Nothing is written to `out` until all has gone well. */
export async function trainModel(request: TrainRequest, dependencies: TrainerDependencies): Promise<TrainingReport> {
  const { labels, options, out, workFolder } = request;
  const common = resolveSettings(options.settings);
  const pairs = usablePairs(unweighted(labels), common.conflicts, LEAST_TRAINING_PAIRS, dependencies.onNote);
  const split = splitFor(pairs, request, common, dependencies);
  const folds = options.folds ? splitIntoFolds(pairs, options.folds, common.seed) : undefined;
  await checkDestination(out);
  const start = await request.start();
  await mkdir(workFolder, { recursive: true, mode: 0o700 });

  const crossValidation = folds && (await crossValidate(folds, start, options, workFolder, dependencies));
  const chosen = { ...options.settings, ...crossValidation?.[0].settings };
  const plan = await planTraining(split, start, resolveSettings(chosen), dependencies);
  const fitted = await fitWeights(plan, workFolder, dependencies);
  if (fitted.bestStep === 0) dependencies.onNote('No checkpoint beat the starting weights on dev, so those are kept.');

  const measure = async (base: Model): Promise<Scores> =>
    scoresUnder(base.manifest, await scoreWithModel(base, split.dev, 'Measuring the base model', dependencies));
  const before = 'model' in start ? await measure(start.model) : fitted.evaluations[0].scores;
  const draft = await draftModel(plan, start, fitted, workFolder);
  const scored = await scoreWithModel(draft, split.dev, 'Calibrating', dependencies);
  // The paper's model answers with its own softmax.
  const manifest =
    plan.settings.preset === 'paper'
      ? draft.manifest
      : calibrated(await withFittedLiterals(draft, split.train, dependencies), scored, options, dependencies);
  const after = scoresUnder(manifest, scored);
  const data: DataSource[] = [
    ...manifest.training.data,
    { name: basename(labels.name), pairs: plan.train.length, terms: USERS_TERMS, use: 'weights' },
    { name: basename((request.dev ?? labels).name), pairs: scored.length, terms: USERS_TERMS, use: 'calibration' },
  ];
  const training = { ...manifest.training, data, command: commandOf(request, start, chosen) };
  dependencies.signal?.throwIfAborted();
  const changes = { name: request.name, training, scores: { dev: { ...after } } };
  const { hash } = await writeModel(out, { ...manifest, ...changes }, draft.weightsPath);
  await rm(workFolder, { recursive: true, force: true });

  const steps = fitted.evaluations.at(-1)?.step ?? 0;
  const sizes = { trainPairs: plan.train.length, devPairs: scored.length, steps, bestStep: fitted.bestStep };
  return { modelHash: hash, threshold: manifest.threshold, before, after, ...sizes, crossValidation };
}
