import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { SamesayError, messageOf } from '@samesay/system';
import { LITERAL_KINDS, TEXT_RULES } from '@samesay/text';
import { pruningSpec } from './bert/token-pruning';
import { syntaxSpec } from './lsse/head';
import { PRECISIONS } from './onnx/linear';
import { STRETCH_TERMS } from './reading';
import { upgradeManifest } from './defaults';

/** A name at the hub, and never a path. */
export const BACKBONE_NAME: RegExp = /^\w[\w.-]*(\/\w[\w.-]*)?$/;

/** Earlier formats are read through `upgradeManifest`. */
export const MODEL_FORMAT = 3;

const sha256 = z.string().regex(/^[0-9a-f]{64}$/);
const probability = z.number().min(0).max(1);

export const backboneSpec = z.object({
  /** OWNER/NAME on huggingface.co, or `local/NAME` for one that came from a folder. */
  name: z.string().regex(BACKBONE_NAME),
  sha256: z.object({ config: sha256, tokenizer: sha256, weights: sha256 }),
});

/** From 0 at `none` to 1 at `all`. */
const rampSpec = z.object({ none: z.number(), all: z.number() }).refine(({ none, all }) => none !== all);

const stageSpec = z.object({
  name: z.enum(['vectors', 'encoder', 'syntax', 'large']),
  /** The stage's probability is sigmoid(marginWeight × its head's margin + cosineWeight × cosine + bias). */
  marginWeight: z.number(),
  cosineWeight: z.number(),
  bias: z.number(),
  /** The large stage also weighs the margin of the encoder before it. */
  encoderWeight: z.number().optional(),
  /** With these, it also goes by the words that the texts share: see `termsOf` in stages.ts. */
  wording: z
    .object({
      closeMarginWeight: z.number(),
      closeWeight: z.number(),
      overlapWeight: z.number(),
      typicalCosine: z.number(),
      cosineBySharedWords: rampSpec,
      closeByUnsharedWords: rampSpec,
      closeByOverlap: rampSpec,
    })
    .optional(),
  /** With these, it also goes by the literals and negations that only one text has. */
  evidence: z.object({ loneWeight: z.number(), opposedWeight: z.number(), negationWeight: z.number() }).optional(),
  /** A probability outside this band ends the cascade. The last stage always ends it. */
  exitBelow: probability,
  exitAbove: probability,
  /** The band for texts that have at least this share of their words in common. */
  nearCopies: z.object({ overlap: probability, exitBelow: probability, exitAbove: probability }).optional(),
});

/** See `factorOf`. */
const literalsSpec = z.object({
  factors: z.record(z.enum([...LITERAL_KINDS, 'order']), probability),
  closePower: z.number().min(0),
  closeByUnsharedWords: rampSpec,
});

/** What `calibrate` makes of log-odds: scale × log-odds + cosineWeight × cosine + bias. */
const adjustmentSpec = z.object({ scale: z.number(), cosineWeight: z.number(), bias: z.number() });

/** See `combinedProbability`. */
const stretchesSpec = z.object({
  weights: z.record(z.enum([...STRETCH_TERMS, 'bias']), z.number()),
  /** In log-odds. */
  sureBelow: z.number(),
  negatedBelow: z.number(),
  /** See `withRelatedness`. */
  related: z.object({ share: probability, byCosine: rampSpec }).optional(),
  closeByUnsharedWords: rampSpec,
  closeByOverlap: rampSpec,
  adjustment: adjustmentSpec.optional(),
});

const requestWeightsSpec = z.object({
  weights: z.record(z.string(), z.number()),
  bias: z.number(),
  leastCrowding: z.number(),
  /** The log-odds by which the other pairs of a group may fall short of its links. */
  slack: z.number().min(0),
});

const requestSpec = z.object({
  /** A probe on a mention's sentence vector. Without it, every value and name counts. */
  details: z.object({ threshold: probability, bias: z.number(), weights: z.array(z.number()) }).optional(),
  sentences: requestWeightsSpec,
  reports: requestWeightsSpec,
});

const pairSpec = z.object({
  backbone: backboneSpec,
  weightsSha256: sha256,
  /** With `both`, a pair is the same as far as the head says so of each order: each text must entail the other. */
  order: z.enum(['canonical', 'given', 'both']),
  focus: pruningSpec.optional(),
  syntax: syntaxSpec.optional(),
  /** Whose trees the syntax head was trained on, and so must be given. Absent for CoreNLP's English ones. */
  parser: z.literal('conllu').optional(),
});

const largeSpec = z.object({
  /** A T5 that follows instructions. */
  backbone: backboneSpec,
  /** It comes after the two texts. */
  question: z.string().max(1000),
  /** The ids of the pieces that the two answers start with. */
  answers: z.object({ same: z.int().min(0), different: z.int().min(0) }),
});

const fieldsSpec = z.object({
  format: z.literal(MODEL_FORMAT),
  /** The version of the text rules that its numbers were fitted under. */
  textRules: z.int().min(1),
  name: z.string(),
  /** A BCP 47 tag: "mul" stands for many languages. */
  language: z.string(),
  threshold: probability,
  precision: z.enum(PRECISIONS),
  sentenceEncoder: backboneSpec.extend({ maxPieces: z.int().min(8) }),
  /** Absent for a model that judges by the cosine alone. Such a model has no weights of its own. */
  pair: pairSpec.optional(),
  /** A last stage in place of the syntax head, which then serves only explanations. */
  large: largeSpec.optional(),
  stages: z.array(stageSpec),
  /** Absent for the paper's model, which reads a pair as it is given. */
  literals: literalsSpec.optional(),
  stretches: stretchesSpec,
  /** See `linkProbability`. */
  links: z.object({
    cosineWeight: z.number(),
    crowdingWeight: z.number(),
    bias: z.number(),
    /** The most that a pair's own probability counts for against a crowd. A link that needs more is not read. */
    surest: probability.optional(),
  }),
  /** See `requestModelOf`. */
  request: requestSpec.optional(),
  training: z.object({
    data: z.array(
      z.object({ name: z.string(), pairs: z.int(), terms: z.string(), use: z.enum(['weights', 'calibration']) }),
    ),
    settings: z.record(z.string(), z.unknown()),
    command: z.string(),
  }),
  /** Figures by the name of the data that they were measured on. */
  scores: z.record(z.string(), z.record(z.string(), z.number().nullable())),
});

function hasFittingStages({ stages, pair, large }: Manifest): boolean {
  const names = stages.map(({ name }) => name).join(' ');
  if (!pair) return names === 'vectors' && !large;
  const last = large ? ' large' : pair.syntax ? ' syntax' : '';
  return new RegExp(`^(vectors )?encoder${last}$`).test(names);
}

const manifestSpec = fieldsSpec.refine(hasFittingStages, {
  path: ['stages'],
  message:
    'they must be vectors (optional), encoder, and large or else syntax if the model has one; with no pair, vectors alone',
});

export type Backbone = z.infer<typeof backboneSpec>;
export type LargeSpec = z.infer<typeof largeSpec>;
export type Stage = z.infer<typeof stageSpec>;
export type Adjustment = z.infer<typeof adjustmentSpec>;
export type Ramp = z.infer<typeof rampSpec>;
export type StretchWeights = z.infer<typeof stretchesSpec>['weights'];
export type Manifest = z.infer<typeof fieldsSpec>;
export type RequestModel = z.infer<typeof requestSpec>;
export type DataSource = Manifest['training']['data'][number];

/** The backbones that serving the model needs, each once. */
export function backbonesOf({ pair, sentenceEncoder, large }: Manifest): Backbone[] {
  const isShared = !pair || isDeepStrictEqual(pair.backbone.sha256, sentenceEncoder.sha256);
  return [...(isShared ? [] : [pair.backbone]), sentenceEncoder, ...(large ? [large.backbone] : [])];
}

export function isEnglish(language: string): boolean {
  return /^en(-|$)/i.test(language);
}

export function damagedModel(where: string, reason: string): SamesayError {
  return new SamesayError(
    'invalid-input',
    `The model ${where} is damaged: ${reason}. Restore it from a copy, or train it again.`,
  );
}

/** `where` names the model in errors. */
export function parseManifest(json: string, where: string): Manifest {
  let content: Record<string, unknown> | null;
  try {
    content = JSON.parse(json) as typeof content;
  } catch (error) {
    throw damagedModel(where, `model.json is not JSON (${messageOf(error)})`);
  }
  for (const [what, version, newest] of [
    ['format', content?.format, MODEL_FORMAT],
    ['text rules of version', content?.textRules, TEXT_RULES],
  ] as const) {
    if (typeof version !== 'number' || version <= newest) continue;
    throw new SamesayError(
      'invalid-input',
      `The model ${where} has ${what} ${version}, and this samesay reads up to ${newest}. Upgrade samesay.`,
    );
  }
  const parsed = manifestSpec.safeParse(upgradeManifest(content));
  if (parsed.success) return parsed.data;
  const [{ path, message }] = parsed.error.issues;
  throw damagedModel(where, `${['model.json', ...path].join(' > ')}: ${message}`);
}
