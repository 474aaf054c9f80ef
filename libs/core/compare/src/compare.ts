// The cascade, from a pair of normalised texts to its probability:
//   1 equal texts   2 the diff   3 literals   then, on each stretch that differs:   4 vectors   5 encoder   6 syntax or a large model
import pLimit from 'p-limit';
import { mean } from '@samesay/math';
import {
  SUREST,
  amongSeveral,
  hasSignal,
  isEnglish,
  isOneStretch,
  isVetoed,
  nextStage,
  overlapOf,
  readingProbability,
  stageProbability,
  withoutExit,
  withoutSyntax,
  type Reading,
  type Signals,
  type Stage as ModelStage,
} from '@samesay/model';
import { compareLiterals, diffSentences, swap, type Literals, type Pair } from '@samesay/text';
import type { CompareContext } from './context';
import { findStretches } from './stretches';
import { Flag, Stage } from './verdict';

interface Score {
  probability: number;
  stage: Stage;
  flags: Flag[];
  signals: Signals;
}

export interface Comparison extends Score {
  /** The stretch that scored lowest, as it was written; else the whole pair. */
  weakest: Pair;
  /** Absent for equal texts, and for those that the model cannot read. */
  reading?: Reading;
  literals: Literals;
}

export const MODEL_STAGES: Record<ModelStage['name'], Stage> = {
  vectors: Stage.VECTORS,
  encoder: Stage.ENCODER,
  syntax: Stage.SYNTAX,
  large: Stage.LARGE,
};

const NO_LITERALS: Literals = { conflicts: [], lone: { a: [], b: [] }, respellings: [] };
// Enough to fill a call to the encoder, and few enough to leave it room for other pairs.
const STRETCHES_AT_ONCE = 8;
// Texts with this share of their words in common hardly ever exit on their cosine, so the encoder does not wait for it.
const RELATED_OVERLAP = 0.3;

/** `isReadable` is false for a pair that is not in the model's language. */
export async function compare(context: CompareContext, pair: Pair, isReadable: boolean): Promise<Comparison> {
  if (pair.a === pair.b)
    return { probability: 1, stage: Stage.IDENTICAL, flags: [], signals: {}, weakest: pair, literals: NO_LITERALS };
  // A diff is not symmetric, so a pair and its swap are diffed in one order.
  const comparison = context.swaps(pair)
    ? swapped(await compareDiffering(context, swap(pair)))
    : await compareDiffering(context, pair);
  // That only the layout differs holds in any language.
  const isLayout = comparison.reading?.stretches.length === 0 && comparison.literals.conflicts.length === 0;
  if (isReadable || isLayout) return comparison;
  return { ...comparison, probability: 0, reading: undefined, flags: [...comparison.flags, Flag.NOT_ENGLISH] };
}

async function compareDiffering(context: CompareContext, pair: Pair): Promise<Comparison> {
  const { manifest } = context.model;
  const { full, skipSyntax } = context.options;
  const { passagesA, unknown } = await context.split(pair);
  const fitsOnePass = passagesA.length === 0;
  if (!manifest.literals && fitsOnePass) return compareAsGiven(context, pair);

  const diff = diffSentences(pair);
  const reader = { isEnglish: isEnglish(manifest.language), unknown };
  const literals = manifest.literals ? compareLiterals(pair, diff, reader) : NO_LITERALS;
  const conflicts = literals.conflicts.map(({ kind }) => kind);
  const vetoed = isVetoed(manifest, conflicts);

  const { excerpts, hasMove } = await findStretches(context, pair, diff, literals);
  const isAlone = isOneStretch(excerpts.map(({ signals }) => signals));
  // No last stage can undo a conflict, so none is worth its cost.
  const isSpared = ({ name }: ModelStage): boolean =>
    (name === 'syntax' && skipSyntax) || ((name === 'syntax' || name === 'large') && vetoed && !full);
  const usable = manifest.stages.filter((stage) => !isSpared(stage));
  const stages = (isAlone ? usable : amongSeveral(usable)).map((stage) => (full ? withoutExit(stage) : stage));
  const scores = await pLimit(STRETCHES_AT_ONCE).map(excerpts, async ({ read, written, signals }) => ({
    ...(await runStages(context, read, signals, stages, full)),
    weakest: written,
  }));

  const reading: Reading = { conflicts, stretches: scores.map(({ signals }) => signals), hasMove };
  if (!isAlone && scores.length > 0 && (full || manifest.stretches.adjustment))
    reading.cosine = await context.cosine(pair);
  const probability = readingProbability({ ...manifest, stages }, reading, isAlone ? scores[0].probability : undefined);
  const [lowest] = scores.toSorted((x, y) => x.probability - y.probability);
  const whole = { probability, reading, literals };
  if (!lowest || vetoed)
    return { ...whole, stage: Stage.LITERALS, flags: [], signals: lowest?.signals ?? {}, weakest: pair };
  return { ...lowest, ...whole, flags: fitsOnePass ? lowest.flags : [Flag.ALIGNED_BY_SENTENCE, ...lowest.flags] };
}

/** The paper's model reads a pair with no diff and no literals. */
async function compareAsGiven(context: CompareContext, pair: Pair): Promise<Comparison> {
  const { stages } = context.model.manifest;
  const { full, skipSyntax } = context.options;
  const score = await runStages(context, pair, {}, skipSyntax ? withoutSyntax(stages) : stages, full);
  const reading = { conflicts: [], stretches: [score.signals], hasMove: false };
  return { ...score, probability: Math.min(score.probability, SUREST), weakest: pair, reading, literals: NO_LITERALS };
}

/** Takes a pair that fits one pass through the model's stages, until one is sure. With `full`, only the last is. */
async function runStages(
  context: CompareContext,
  given: Pair,
  known: Signals,
  stages: ModelStage[],
  full: boolean,
): Promise<Score> {
  const pair = context.swaps(given) ? swap(given) : given;
  const needsBoth = context.model.manifest.pair?.order === 'both';
  const orders = needsBoth || context.options.thorough ? [pair, swap(pair)] : [pair];
  const marginOf = needsBoth ? jointMargin : mean;
  // With no exit to take, the scorer's call to the encoder gives the encoder's margin too.
  const skipsEncoder = full && stages.at(-1)?.name === 'syntax';
  const signals = { ...known };
  let margins: Promise<number[]> | undefined;
  const encode = (): Promise<number[]> => (margins ??= Promise.all(orders.map((order) => context.encode(order))));
  for (;;) {
    const stage = nextStage(stages, signals, full);
    if (hasSignal(stage, signals))
      return { probability: stageProbability(stage, signals), stage: MODEL_STAGES[stage.name], flags: [], signals };

    if (stage.name === 'vectors') {
      const cosine = context.cosine(pair);
      if (!full && stages.length > 1 && overlapOf(known) >= RELATED_OVERLAP) encode().catch(() => {});
      signals.cosine = await cosine;
    } else if (stage.name === 'encoder' && !skipsEncoder) {
      signals.encoderMargin = marginOf(await encode());
    } else if (stage.name === 'large') {
      signals.largeMargin = marginOf(await context.askLargeModel(orders));
    } else {
      const parses = await context.parse(pair);
      if ('flag' in parses)
        return { ...(await runStages(context, given, signals, stages.slice(0, -1), full)), flags: [parses.flag] };
      const forests = [parses.forests, parses.forests.toReversed()];
      const scores = await Promise.all(orders.map((order, turn) => context.score(order, forests[turn])));
      signals.encoderMargin = marginOf(scores.map(({ encoderMargin }) => encoderMargin));
      signals.syntaxMargin = marginOf(scores.map(({ syntaxMargin }) => syntaxMargin ?? NaN));
    }
  }
}

function swapped({ weakest, literals, ...comparison }: Comparison): Comparison {
  const conflicts = literals.conflicts.map((conflict) => ({ ...conflict, ...swap(conflict) }));
  const lone = { a: literals.lone.b, b: literals.lone.a };
  return { ...comparison, weakest: swap(weakest), literals: { conflicts, lone, respellings: [] } };
}

/** The log-odds that all of these hold. */
function jointMargin(margins: number[]): number {
  return -Math.log(Math.expm1(margins.reduce((sum, margin) => sum + Math.log1p(Math.exp(-margin)), 0)));
}
