import {
  DEFAULT_OPTIONS,
  checkThreshold,
  pinnedOptions,
  type CompareOptions,
  type Engine,
  type ModelPinner,
} from '@samesay/compare';
import { requestModelOf, type Manifest, type RequestModel } from '@samesay/model';
import { SamesayError } from '@samesay/system';
import type { Decision } from './decisions';
import { CANDIDATE_COUNT, CANDIDATE_FLOOR, COSINE_THRESHOLDS, SENSES, defaultThreshold, type Sense } from './senses';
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
  /** Of the model that gives the vectors. */
  precision: string;
  manifest: Manifest;
  request: RequestModel;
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
  if (!sense) throw new SamesayError('invalid-input', `The sense is unknown. Give meaning, request or passage.`);
  if (candidates > MAX_CANDIDATES)
    throw new SamesayError('invalid-input', `${candidates} candidates are too many. Give ${MAX_CANDIDATES} or fewer.`);
  checkThreshold(chosen);
  const model = await pin(compare.model);
  const { modelHash, manifest, precision } = model;
  const threshold = chosen ?? (fast ? COSINE_THRESHOLDS[sense] : defaultThreshold(sense, manifest));
  return {
    sense,
    // Starting the parser would take longer than reading all the near copies of most files.
    compare: pinnedOptions({ ...compare, skipSyntax: compare.skipSyntax || fast }, model),
    fast,
    clean,
    restart,
    vectorModel: modelHash,
    precision,
    manifest,
    request: await requestModelOf(manifest),
    threshold,
    candidates: candidates || (fast ? FAST_CANDIDATES : CANDIDATE_COUNT),
    floor: fast ? threshold : CANDIDATE_FLOOR,
  };
}

/** For finding each text's best `topK`. The floor sinks with a low threshold, so that it hides nothing, and is gone at 0. */
export function forRanking(plan: MatchingPlan, topK: number): MatchingPlan {
  const { sense, manifest, threshold, fast, floor, candidates } = plan;
  const lowered = fast ? floor : floor * Math.min(threshold / defaultThreshold(sense, manifest), 1);
  return { ...plan, candidates: Math.max(candidates, topK), floor: threshold === 0 ? -Infinity : lowered };
}

/** `passage` has a direction, so it makes no groups and keeps no entry out. */
export function refusePassage(sense: Sense): void {
  if (sense !== 'passage') return;
  const remedy = 'Use `samesay match` with two files, or choose meaning or request.';
  throw new SamesayError('invalid-input', `The sense passage only looks for one file's texts in another's. ${remedy}`);
}
