// From all that was found in a pair to its one probability.
import { logit, mean, sigmoid } from '@samesay/math';
import type { LiteralKind } from '@samesay/text';
import type { Manifest, StretchWeights } from './manifest';
import {
  amongSeveral,
  closenessOf,
  cosineShare,
  exitProbability,
  nextStage,
  overlapOf,
  ramp,
  stageLogOdds,
  type Signals,
} from './stages';

export interface Reading {
  /** The kind of each conflict between literals. */
  conflicts: string[];
  /** One for each stretch that differs, read with the conflicting values made equal. */
  stretches: Signals[];
  /** A sentence that both texts have is out of its order. */
  hasMove: boolean;
  /** Of the whole texts, where several stretches differ and the model has an `adjustment`, or with `full`. */
  cosine?: number;
}

/** What code settles, and a model can be taught to overlook. */
export type Fault = LiteralKind | 'order';

type Scoring = Pick<Manifest, 'stages' | 'stretches' | 'literals'>;

/** Only equal texts get 1, however many digits are shown. */
export const SUREST = 0.999;

const TYPICAL_CHARACTERS = 100;

/** Whether one stretch stands for the pair, so that its probability is the stages' own. */
export function isOneStretch(stretches: Signals[]): boolean {
  return stretches.length === 1 && !stretches[0].isAdded;
}

export function faultsOf({ conflicts, hasMove }: Pick<Reading, 'conflicts' | 'hasMove'>): Fault[] {
  return [...(conflicts as Fault[]), ...(hasMove ? (['order'] as const) : [])];
}

/** Whether these conflicts alone put a pair under the model's threshold. */
export function isVetoed({ literals, threshold }: Manifest, conflicts: string[]): boolean {
  return literals !== undefined && conflicts.some((kind) => literals.factors[kind as Fault] < threshold);
}

/** What the faults leave of a pair's probability. The less else differs, the more surely they are the point. */
export function factorOf({ literals }: Scoring, reading: Reading): number {
  const faults = faultsOf(reading);
  if (!literals || faults.length === 0) return 1;
  const unsharedWords = reading.stretches.reduce((sum, { unsharedWords = 0 }) => sum + unsharedWords, 0);
  const power = 1 + literals.closePower * ramp(unsharedWords, literals.closeByUnsharedWords);
  return Math.min(...new Set(faults.map((fault) => literals.factors[fault]))) ** power;
}

export const STRETCH_TERMS = [
  'logOdds',
  'overlap',
  'overlapLogOdds',
  'negation',
  'imbalance',
  'length',
  'added',
  'meanLogOdds',
] as const;

/** For each stretch, what the weights of `STRETCH_TERMS` multiply. The last term is the same for all. */
export function stretchTerms({ stages }: Scoring, stretches: Signals[]): number[][] {
  const used = amongSeveral(stages);
  const logOdds = stretches.map((signals) => stageLogOdds(nextStage(used, signals), signals));
  const meanLogOdds = mean(logOdds);
  return stretches.map((signals, place) => {
    const { negations = 0, shorterCharacters = 1, longerCharacters = 1, isAdded = false } = signals;
    const [own, overlap] = [logOdds[place], overlapOf(signals)];
    const [imbalance, length] = [shorterCharacters, TYPICAL_CHARACTERS].map((to) => Math.log(longerCharacters / to));
    return [own, overlap, overlap * own, Math.min(negations, 1), imbalance, length, Number(isAdded), meanLogOdds];
  });
}

/**
 * The odds that a text has a changed fact are the mean of its stretches' odds of having one, which is Bayes' rule if
 * the change may be in any. Unlike a minimum, that does not grow with the number of faithful stretches. `shares` are
 * each stretch's part in it.
 */
export function softMinimum(weights: StretchWeights, terms: number[][]): { logOdds: number; shares: number[] } {
  const own = terms.map((row) =>
    STRETCH_TERMS.reduce((sum, name, term) => sum + weights[name] * row[term], weights.bias),
  );
  const lowest = own.reduce((x, y) => Math.min(x, y));
  const odds = own.map((logOdds) => Math.exp(lowest - logOdds));
  const meanOdds = mean(odds);
  return { logOdds: lowest - Math.log(meanOdds), shares: odds.map((value) => value / meanOdds / odds.length) };
}

/**
 * Of texts that differ in several stretches. However many are faithful, they cannot outweigh one that the model reads
 * reliably: a small edit, a negation that it notices, or a change that it is sure of.
 */
export function combinedProbability(model: Scoring, { stretches, cosine = 0 }: Reading): number {
  const { weights, sureBelow, negatedBelow, adjustment } = model.stretches;
  const terms = stretchTerms(model, stretches);
  const own = terms.map(([logOdds]) => logOdds);
  const lowest = (some: number[], most: number): number => some.reduce((x, y) => Math.min(x, y), most);
  const sure = own.filter((logOdds, place) => logOdds < (stretches[place].negations ? negatedBelow : sureBelow));
  const combined = lowest(sure, softMinimum(weights, terms).logOdds);
  const { scale, cosineWeight, bias } = adjustment ?? { scale: 1, cosineWeight: 0, bias: 0 };
  // The cosine cannot see a small edit, so no adjustment may outweigh one.
  const isSmallEdit = (signals: Signals): boolean => !signals.isAdded && closenessOf(model.stretches, signals) >= 0.5;
  const smallEdits = own.filter((_, place) => isSmallEdit(stretches[place]));
  return sigmoid(lowest(smallEdits, scale * combined + cosineWeight * cosine + bias));
}

/**
 * Texts that are worded apart align poorly, so the combination is too sure that they differ, and ranks them by chance.
 * Their closest stretches lift them part of the way to even odds, and never past.
 */
function withRelatedness({ stages, stretches: rules }: Scoring, stretches: Signals[], probability: number): number {
  // An adjustment has the cosine of the whole texts for this.
  if (!rules.related || rules.adjustment || probability >= 0.5) return probability;
  const total = (name: 'sharedWords' | 'unsharedWords'): number =>
    stretches.reduce((sum, signals) => sum + (signals[name] ?? 0), 0);
  const close = closenessOf(rules, { sharedWords: total('sharedWords'), unsharedWords: total('unsharedWords') });
  const cosines = stretches.map((signals) => cosineShare(stages[stages.length - 1], signals) * (signals.cosine ?? 0));
  const lift =
    rules.related.share *
    (1 - close) *
    ramp(
      cosines.reduce((x, y) => Math.max(x, y)),
      rules.related.byCosine,
    );
  return probability + lift * (0.5 - probability);
}

/** Of the wording alone. `decided` is the probability of a pair's one stretch, where a stage has already given it. */
export function wordingProbability(model: Scoring, reading: Reading, decided?: number): number {
  const { stretches } = reading;
  if (stretches.length === 0) return SUREST;
  if (!isOneStretch(stretches))
    return Math.min(withRelatedness(model, stretches, combinedProbability(model, reading)), SUREST);
  return Math.min(decided ?? exitProbability(model.stages, stretches[0]), SUREST);
}

export function readingProbability(model: Scoring, reading: Reading, decided?: number): number {
  return factorOf(model, reading) * wordingProbability(model, reading, decided);
}

/**
 * A pair's probability is calibrated on pairs of which half are the same. Of a text's many close neighbours far fewer
 * are, so a link loses log-odds as its texts are crowded and its own cosine does not stand out. It never gains any.
 */
export function linkProbability(
  weights: Manifest['links'],
  probability: number,
  cosine: number,
  crowding: number,
): number {
  const shift = weights.bias + weights.cosineWeight * cosine + weights.crowdingWeight * crowding;
  const own = Math.min(probability, weights.surest ?? SUREST);
  return shift >= 0 ? probability : Math.min(sigmoid(logit(own) + shift), own);
}
