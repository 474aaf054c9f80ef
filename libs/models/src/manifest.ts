import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { focusSpec } from '@samesay/bert';
import { SamesayError, messageOf } from '@samesay/errors';
import { syntaxSpec } from '@samesay/lsse';
import { PRECISIONS } from '@samesay/onnx';

/** A name at the hub, and never a path. */
export const BACKBONE_NAME: RegExp = /^\w[\w.-]*(\/\w[\w.-]*)?$/;

/** 2 added `focus` and `wording`. A model of format 1 has neither, and is read as it is. */
export const MODEL_FORMAT: number = 2;

const sha256 = z.string().regex(/^[0-9a-f]{64}$/);
const probability = z.number().min(0).max(1);

export const backboneSpec = z.object({
  /** OWNER/NAME on huggingface.co, or `local/NAME` for one that came from a folder. */
  name: z.string().regex(BACKBONE_NAME),
  sha256: z.object({ config: sha256, tokenizer: sha256, weights: sha256 }),
});

const stageSpec = z.object({
  name: z.enum(['vectors', 'encoder', 'syntax']),
  /** The stage's probability is sigmoid(marginWeight × its head's margin + cosineWeight × cosine + bias). */
  marginWeight: z.number(),
  cosineWeight: z.number(),
  bias: z.number(),
  /** With these, it also goes by the words that the texts share: see `termsOf` in stages.ts. */
  wording: z.object({ closeMarginWeight: z.number(), closeWeight: z.number(), overlapWeight: z.number() }).optional(),
  /** A probability outside this band ends the pair's way. The last stage always ends it. */
  exitBelow: probability,
  exitAbove: probability,
});

const pairSpec = z.object({
  backbone: backboneSpec,
  weightsSha256: sha256,
  order: z.enum(['canonical', 'given']),
  focus: focusSpec.optional(),
  syntax: syntaxSpec.optional(),
  /** Whose trees the syntax head was trained on, and so must be given. Absent for CoreNLP's English ones. */
  parser: z.literal('conllu').optional(),
});

const manifestSpec = z
  .object({
    format: z.int().min(1).max(MODEL_FORMAT),
    name: z.string(),
    /** A BCP 47 tag: "mul" stands for many languages. */
    language: z.string(),
    threshold: probability,
    precision: z.enum(PRECISIONS),
    sentenceEncoder: backboneSpec.extend({ maxPieces: z.int().min(8) }),
    /** Absent for a model that judges by the cosine alone. Such a model has no weights of its own. */
    pair: pairSpec.optional(),
    stages: z.array(stageSpec),
    training: z.object({
      data: z.array(
        z.object({ name: z.string(), pairs: z.int(), terms: z.string(), use: z.enum(['weights', 'calibration']) }),
      ),
      settings: z.record(z.string(), z.unknown()),
      command: z.string(),
    }),
    /** Figures by the name of the data that they were measured on. */
    scores: z.record(z.string(), z.record(z.string(), z.number().nullable())),
  })
  .refine(
    ({ stages, pair }) => {
      const names = stages.map(({ name }) => name).join(' ');
      return pair ? new RegExp(`^(vectors )?encoder${pair.syntax ? ' syntax' : ''}$`).test(names) : names === 'vectors';
    },
    {
      path: ['stages'],
      message:
        'they must be vectors (optional), encoder, and syntax if the model has that head; with no pair, vectors alone',
    },
  );

export type Backbone = z.infer<typeof backboneSpec>;
export type Stage = z.infer<typeof stageSpec>;
export type Manifest = z.infer<typeof manifestSpec>;
export type DataSource = Manifest['training']['data'][number];

/** The backbones that serving the model needs, each once. */
export function backbonesOf({ pair, sentenceEncoder }: Manifest): Backbone[] {
  const isShared = !pair || isDeepStrictEqual(pair.backbone.sha256, sentenceEncoder.sha256);
  return isShared ? [sentenceEncoder] : [pair.backbone, sentenceEncoder];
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
  let content: { format?: unknown } | null;
  try {
    content = JSON.parse(json) as typeof content;
  } catch (error) {
    throw damagedModel(where, `model.json is not JSON (${messageOf(error)})`);
  }
  if (typeof content?.format === 'number' && content.format > MODEL_FORMAT) {
    throw new SamesayError(
      'invalid-input',
      `The model ${where} has format ${content.format}, and this samesay reads up to ${MODEL_FORMAT}. Upgrade samesay.`,
    );
  }
  const parsed = manifestSpec.safeParse(content);
  if (parsed.success) return parsed.data;
  const [{ path, message }] = parsed.error.issues;
  throw damagedModel(where, `${['model.json', ...path].join(' > ')}: ${message}`);
}
