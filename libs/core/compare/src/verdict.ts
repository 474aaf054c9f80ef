// What a comparison takes and gives. The protos have the same shapes and numbers, so a gateway's client is a Comparer.
import type { Reading, Signals } from '@samesay/model';
import type { Failure } from '@samesay/system';
import type { Forest, Pair } from '@samesay/text';

const UNKNOWN = { UNSPECIFIED: 0, UNRECOGNIZED: -1 } as const;

export const Stage = { ...UNKNOWN, IDENTICAL: 1, VECTORS: 2, ENCODER: 3, SYNTAX: 4, LITERALS: 5, LARGE: 6 } as const;
export type Stage = (typeof Stage)[keyof typeof Stage];

export const Flag = {
  ...UNKNOWN,
  ALIGNED_BY_SENTENCE: 1,
  SYNTAX_SKIPPED: 2,
  PARSER_UNAVAILABLE: 3,
  PARTLY_READ: 4,
  NOT_ENGLISH: 5,
} as const;
export type Flag = (typeof Flag)[keyof typeof Flag];

export interface CompareOptions {
  /** Empty for the default. */
  model: string;
  threshold?: number;
  /** Takes no early exit. */
  full: boolean;
  /** Reads the pair in both orders. */
  thorough: boolean;
  /** Answers without syntax while the parser is down. */
  allowFallback: boolean;
  skipSyntax?: boolean;
  /** For a pair that is not in English, if `model` reads only English. */
  otherLanguageModel?: string;
}

export const DEFAULT_OPTIONS: CompareOptions = { model: '', full: false, thorough: false, allowFallback: false };

export interface Verdict {
  paraphrase: boolean;
  probability: number;
  stage: Stage;
  model: string;
  modelHash: string;
  flags: Flag[];
  signals: Signals | undefined;
  /** With `full`: all that the probability was computed from. */
  reading: Reading | undefined;
}

/** One or the other. */
export interface Outcome {
  verdict: Verdict | undefined;
  failure: Failure | undefined;
}

export interface GatedForest {
  forest: Forest | undefined;
  gatesDown: number[];
  gatesUp: number[];
}

export interface Difference {
  kind: string;
  onlyA: string[];
  onlyB: string[];
  isConflict?: boolean;
}

export interface TreeEvidence {
  a: GatedForest | undefined;
  b: GatedForest | undefined;
  alignments: { a: number; b: number; similarity: number }[];
}

/** The next stretch of each text. */
export interface DiffPart extends Pair {
  isChanged: boolean;
  isDeciding: boolean;
}

export interface Explanation extends TreeEvidence {
  reason: string;
  diff: DiffPart[];
  texts: Pair | undefined;
  differences: Difference[];
}

export interface Explained {
  verdict: Verdict | undefined;
  explanation: Explanation | undefined;
  vectors: Record<'a' | 'b' | 'sentential' | 'distance', number[]> | undefined;
}

function nameIn(values: Record<string, number>, value: number): string {
  const name = Object.keys(values).find((key) => values[key] === value) ?? 'UNRECOGNIZED';
  return name.toLowerCase().replaceAll('_', '-');
}

/** As files and the command line write it, such as "encoder". */
export function stageName(stage: Stage): string {
  return nameIn(Stage, stage);
}

/** As files and the command line write it, such as "syntax-skipped". */
export function flagName(flag: Flag): string {
  return nameIn(Flag, flag);
}
