import { z } from 'zod';
import {
  BACKBONE_NAME,
  DEFAULT_MODEL,
  KNOWN_BACKBONES,
  type Backbone,
  type Model,
  type ThresholdGoal,
} from '@samesay/model';
import { SamesayError } from '@samesay/system';
import { parseOptions, resolveSettings, type RequestedSettings } from './settings';

const goalOptions = {
  minPrecision: z.number().gt(0).max(1).optional(),
  maximise: z.enum(['accuracy', 'f1']).optional(),
};
const calibrationOptions = z.strictObject({
  ...goalOptions,
  conflicts: z.enum(['refuse', 'drop']).default('refuse'),
  same: z.enum(['meaning', 'request']).optional(),
});
const runOptions = z.looseObject({
  backbone: z.string().min(1).optional(),
  folds: z.int().min(2).max(100).optional(),
  /** The values to try for each setting. Every combination is cross-validated. */
  search: z.record(z.string(), z.array(z.unknown()).min(1)).default({}),
  ...goalOptions,
});

/** What `samesay train` takes besides files, and what a training job's `settings_json` holds. */
export interface TrainOptions {
  backbone?: string;
  folds?: number;
  /** The settings that differ in each combination of the search. With no search, one that is empty. */
  candidates: RequestedSettings[];
  goal: ThresholdGoal;
  settings: RequestedSettings;
}

const DEFAULT_FOLDS = 5;
const MAX_CANDIDATES = 200;

/** Checks every combination now, so that a long search cannot fail on its last. */
export function parseTrainOptions(given: unknown): TrainOptions {
  const { backbone, folds, search, maximise, minPrecision, ...settings } = parseOptions(runOptions, given);
  const combinations = Object.values(search).reduce((count, values) => count * values.length, 1);
  if (combinations > MAX_CANDIDATES) {
    throw new SamesayError(
      'invalid-input',
      `\`search\` gives ${combinations} combinations, over the limit of ${MAX_CANDIDATES}. Try fewer values.`,
    );
  }
  const candidates = Object.entries(search).reduce<RequestedSettings[]>(
    (partial, [name, values]) =>
      partial.flatMap((candidate) => values.map((value) => ({ ...candidate, [name]: value }))),
    [{}],
  );
  const resolved = candidates.map((candidate) => resolveSettings({ ...settings, ...candidate }));
  if ((maximise || minPrecision) && resolved.some(({ preset }) => preset === 'paper')) {
    throw new SamesayError(
      'invalid-input',
      '`preset` paper keeps the threshold 0.5. Leave out `minPrecision` and `maximise`, and run "samesay calibrate" on the result.',
    );
  }
  const defaultFolds = Object.keys(search).length > 0 ? DEFAULT_FOLDS : undefined;
  return { backbone, folds: folds ?? defaultFolds, candidates, goal: { maximise, minPrecision }, settings };
}

function parseSettingsJson(settingsJson: string, example: string): unknown {
  try {
    return JSON.parse(settingsJson || '{}');
  } catch {
    const remedy = `Give an object such as ${example}, or nothing.`;
    throw new SamesayError('invalid-input', `settings_json is not JSON. ${remedy}`);
  }
}

export function trainOptionsOf(job: { settingsJson: string }): TrainOptions {
  const options = parseTrainOptions(parseSettingsJson(job.settingsJson, '{"epochs": 2}'));
  if (options.backbone === undefined || BACKBONE_NAME.test(options.backbone)) return options;
  const remedy = 'Give OWNER/NAME on huggingface.co, or train on your own machine and push the model.';
  throw new SamesayError('invalid-input', `A job's backbone cannot be a path or an address. ${remedy}`);
}

export function calibrationOptionsOf(job: { settingsJson: string }): z.infer<typeof calibrationOptions> {
  const parsed = calibrationOptions.safeParse(parseSettingsJson(job.settingsJson, '{"minPrecision": 0.95}'));
  if (parsed.success) return parsed.data;
  const [{ path, message }] = parsed.error.issues;
  const subject = String(path[0] ?? 'settings_json');
  const remedy = `Give any of ${Object.keys(calibrationOptions.shape).join(', ')}, as in "samesay calibrate --help".`;
  throw new SamesayError('invalid-input', `${subject} cannot be used. ${message}. ${remedy}`);
}

export type Start = { model: Model } | { backbone: Backbone };

/** The base model or the backbone that was named; else the default model, or the paper's backbone for its preset. */
export function chooseStart(
  model: string | undefined,
  { backbone, settings }: TrainOptions,
): { model: string } | { backbone: string } {
  if (model && backbone)
    throw new SamesayError('invalid-input', 'A run starts from `model` or from `backbone`. Give only one.');
  if (backbone) return { backbone };
  return !model && settings.preset === 'paper'
    ? { backbone: KNOWN_BACKBONES.bertBase.name }
    : { model: model || DEFAULT_MODEL };
}

/** A model with no pair network grows one from its sentence encoder. */
export function backboneOf(start: Start): Backbone {
  if ('backbone' in start) return start.backbone;
  const { pair, sentenceEncoder } = start.model.manifest;
  return pair?.backbone ?? { name: sentenceEncoder.name, sha256: sentenceEncoder.sha256 };
}
