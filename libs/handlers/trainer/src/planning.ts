import pLimit from 'p-limit';
import { Tokenizer, readConfig } from '@samesay/bert';
import { SamesayError } from '@samesay/errors';
import { DEFAULT_MODEL, KNOWN_BACKBONES, obtainBackbone, type Backbone, type Model } from '@samesay/models';
import type { ParserServiceDefinition } from '@samesay/proto';
import type { Handlers } from '@samesay/service';
import type { Forest, LabelledPair } from '@samesay/text';
import { checkLabels, syntaxFor, type Example, type Plan, type Settings, type Split } from '@samesay/training';
import type { TrainOptions } from './train-options';

export type Start = { model: Model } | { backbone: Backbone };

export interface TrainingProgress {
  phase: string;
  done: number;
  total: number;
  secondsLeft?: number;
}

/** Where a run gets its parses, and how it reports. */
export interface Workshop {
  parser: Handlers<typeof ParserServiceDefinition>;
  onProgress(progress: TrainingProgress): void;
  /** One line for the user. It holds none of their text. */
  onNote(note: string): void;
  signal?: AbortSignal;
}

export const LEAST_TRAINING_PAIRS: number = 30;
const PARSES_AT_ONCE: number = 32;
const NO_FOREST: Forest = { words: [], skippedSentences: 0 };

/** The base model or the backbone that was named; else the default model, or the paper's backbone for its preset. */
export function chooseStart(
  model: string | undefined,
  { backbone, settings }: TrainOptions,
): { model: string } | { backbone: string } {
  if (model && backbone)
    throw new SamesayError('invalid-input', 'A run starts from --model or from --backbone. Give only one.');
  if (backbone) return { backbone };
  return !model && settings.preset === 'paper'
    ? { backbone: KNOWN_BACKBONES.bertBase.name }
    : { model: model || DEFAULT_MODEL };
}

export function backboneOf(start: Start): Backbone {
  return 'model' in start ? start.model.manifest.pair.backbone : start.backbone;
}

async function parse(texts: string[], { parser, signal }: Workshop): Promise<Forest[]> {
  try {
    return (await parser.parse({ texts, maxSentenceWords: 0 }, { signal })).forests;
  } catch (cause) {
    if (signal?.aborted || !(cause instanceof SamesayError) || cause.kind !== 'unavailable') throw cause;
    const remedy = 'To train with no parser, give --backbone and --without tokens.';
    throw new SamesayError('unavailable', `${cause.message} ${remedy}`, { cause });
  }
}

/** Obtains the backbone, sets aside the pairs that it cannot read in one pass, and parses the rest. */
export async function planTraining(
  split: Split<LabelledPair>,
  start: Start,
  settings: Settings,
  workshop: Workshop,
): Promise<Plan> {
  const backbone = await obtainBackbone(backboneOf(start));
  const config = readConfig(backbone.config);
  const tokenizer = await Tokenizer.load(backbone.tokenizer, config);
  const base =
    'model' in start
      ? {
          weightsPath: start.model.weightsPath,
          weightsSha256: start.model.manifest.pair.weightsSha256,
          syntax: start.model.manifest.pair.syntax,
        }
      : undefined;
  const syntax = syntaxFor(settings, config.width, base?.syntax);

  const total = split.train.length + split.dev.length;
  let done = 0;
  const prepare = async ({ a, b, label }: LabelledPair): Promise<Example[]> => {
    workshop.signal?.throwIfAborted();
    const fits = tokenizer.pair(await tokenizer.split(a), await tokenizer.split(b)).ids.length <= config.maxPieces;
    const forests = fits && syntax ? await parse([a, b], workshop) : [NO_FOREST, NO_FOREST];
    workshop.onProgress({ phase: 'Parsing', done: ++done, total });
    return fits ? [{ a, b, label, forests: [forests[0], forests[1]] }] : [];
  };
  const limit = pLimit(PARSES_AT_ONCE);
  const prepareAll = async (pairs: LabelledPair[]): Promise<Example[]> =>
    (await limit.map(pairs, prepare).finally(() => limit.clearQueue())).flat();
  const [train, dev] = [await prepareAll(split.train), await prepareAll(split.dev)];

  const tooLong = total - train.length - dev.length;
  if (tooLong > 0) {
    workshop.onNote(
      `Pairs over the backbone's ${config.maxPieces} pieces, which do not train the weights: ${tooLong}.`,
    );
    checkLabels(
      [...train, ...dev],
      `Without its pairs of over ${config.maxPieces} pieces, the data`,
      LEAST_TRAINING_PAIRS,
    );
  }
  return { backbone, base, syntax, settings, train, dev };
}
