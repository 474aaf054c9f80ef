import { exitsAt, needsCosine, stageProbability, type Signals, type Stage as StageSpec } from '@samesay/models';
import { Stage, type Flag } from '@samesay/proto';
import { swap, wordingOf, type Pair } from '@samesay/text';
import type { Trial } from './trial';

export interface Judgement {
  probability: number;
  stage: Stage;
  flags: Flag[];
  signals: Signals;
  /** What was read: the pair as given, or the passages of a long one that decided it. */
  read: Pair;
}

export const STAGES: Record<StageSpec['name'], Stage> = {
  vectors: Stage.VECTORS,
  encoder: Stage.ENCODER,
  syntax: Stage.SYNTAX,
};

export function identical(read: Pair): Judgement {
  return { probability: 1, stage: Stage.IDENTICAL, flags: [], signals: {}, read };
}

const mean = (values: number[]): number => values.reduce((sum, value) => sum + value) / values.length;

/** Takes a pair that fits one pass through the model's stages, until one is sure. */
export async function judgePair(trial: Trial, read: Pair): Promise<Judgement> {
  const { full, thorough, skipSyntax } = trial.options;
  const { stages } = trial.model.manifest;
  const pair = trial.swaps(read) ? swap(read) : read;
  const orders = thorough ? [pair, swap(pair)] : [pair];
  const signals: Signals = stages.some(({ wording }) => wording) ? wordingOf(pair) : {};
  const decide = (stage: StageSpec, flags: Flag[] = []): Judgement => ({
    probability: stageProbability(stage, signals),
    stage: STAGES[stage.name],
    flags,
    signals,
    read,
  });
  const isSure = (stage: StageSpec): boolean => !full && exitsAt(stage, stageProbability(stage, signals));
  const [vectors, encoder, syntax] = Object.keys(STAGES).map((name) => stages.find((stage) => stage.name === name));
  const encode = async (): Promise<number> =>
    (signals.encoderMargin ??= mean(await Promise.all(orders.map((order) => trial.encode(order)))));

  if (vectors && (full || needsCosine(stages, signals))) {
    signals.cosine = await trial.cosine(pair);
    if (!encoder || isSure(vectors)) return decide(vectors);
  }
  if (!encoder) throw new Error('Every model has a vectors stage or an encoder stage.');
  // With no exit to take, the scorer's call to the encoder gives this margin too.
  if (!full || !syntax || skipSyntax) await encode();
  if (!syntax || skipSyntax || isSure(encoder)) return decide(encoder);

  const parses = await trial.parse(pair);
  if ('flag' in parses) return encode().then(() => decide(encoder, [parses.flag]));
  const scores = await Promise.all(
    orders.map((order, turn) => trial.score(order, turn === 0 ? parses.forests : parses.forests.toReversed())),
  );
  signals.encoderMargin = mean(scores.map(({ encoderMargin }) => encoderMargin));
  signals.syntaxMargin = mean(scores.map(({ syntaxMargin }) => syntaxMargin ?? NaN));
  return decide(syntax);
}
