import {
  DEFAULT_OPTIONS,
  checkThreshold,
  pinnedOptions,
  type CompareOptions,
  type Engine,
  type ModelPinner,
} from '@samesay/compare';
import type { Manifest } from '@samesay/model';
import { SamesayError } from '@samesay/system';
import type { Decision } from './decisions';
import { CANDIDATE_COUNTS, CANDIDATE_FLOORS, COSINE_THRESHOLDS, SENSES, defaultThreshold } from './senses';
import { directReader, type Scoring, type ShardReader } from './shard-reader';

const MAX_CANDIDATES = 1000;
// Candidates that are not verified cost almost nothing.
const FAST_CANDIDATES = 10;

export interface MatchingOptions {
  /** A sense, or empty for `meaning`. */
  same: string;
  fast: boolean;
  clean: boolean;
  /** 0 for the default. */
  candidates: number;
  /** Leaves out what a checkpoint holds. */
  restart: boolean;
  compare: CompareOptions | undefined;
}

/** A run's options, checked, with the defaults filled in and the model pinned. */
export interface MatchingPlan extends Scoring, Pick<MatchingOptions, 'fast' | 'clean' | 'candidates' | 'restart'> {
  threshold: number;
  /** The least cosine of a candidate. */
  floor: number;
  /** The hash of the model that gives the vectors, with its precision and manifest. */
  vectorModel: string;
  precision: string;
  manifest: Manifest;
  /** Texts in a language that the vectors' model cannot read. */
  unread?: Set<string>;
  /** Set if another model than the one asked for was taken, for these rows that are not in English. */
  otherLanguages?: { model: string; rows: number };
}

/** What every step of a run shares. */
export interface MatchingRun {
  plan: MatchingPlan;
  reader: ShardReader;
  pin: ModelPinner;
  /** People's, oldest first. A table's groups and matches obey them. */
  decisions?: Decision[];
  signal?: AbortSignal;
  onProgress(progress: { phase: string; done: number; total: number }): void;
}

/** A run whose model work is all done by this engine. */
export async function startRun(
  options: MatchingOptions | undefined,
  engine: Engine,
  watcher: Pick<MatchingRun, 'signal' | 'onProgress'>,
): Promise<MatchingRun> {
  return { ...watcher, plan: await planMatching(options, engine.pin), reader: directReader(engine), pin: engine.pin };
}

export async function planMatching(given: MatchingOptions | undefined, pin: ModelPinner): Promise<MatchingPlan> {
  const { same, fast = false, clean = false, candidates = 0, restart = false } = given ?? {};
  const { threshold: chosen, ...compare } = given?.compare ?? DEFAULT_OPTIONS;
  const sense = SENSES.find((name) => name === (same || 'meaning'));
  if (!sense) throw new SamesayError('invalid-input', `The sense is unknown. Give ${SENSES.join(' or ')}.`);
  if (candidates > MAX_CANDIDATES)
    throw new SamesayError('invalid-input', `${candidates} candidates are too many. Give ${MAX_CANDIDATES} or fewer.`);
  checkThreshold(chosen);
  const model = await pin(compare.model);
  const { modelHash, manifest, precision } = model;
  const threshold = chosen ?? (fast ? COSINE_THRESHOLDS[sense] : defaultThreshold(sense, manifest.threshold));
  return {
    sense,
    compare: pinnedOptions(compare, model),
    fast,
    clean,
    restart,
    vectorModel: modelHash,
    precision,
    manifest,
    threshold,
    candidates: candidates || (fast ? FAST_CANDIDATES : CANDIDATE_COUNTS[sense]),
    floor: fast ? threshold : CANDIDATE_FLOORS[sense],
  };
}
