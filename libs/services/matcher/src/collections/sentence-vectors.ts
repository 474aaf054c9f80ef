import type { Encoder, ModelPinner, PinnedModel } from '@samesay/compare';
import { floatsOf } from '@samesay/math';
import { MULTILINGUAL_SENTENCE_ENCODER } from '@samesay/model';
import type { SentenceEncoder } from '@samesay/proto';
import { SamesayError, type Call } from '@samesay/system';
import { keyOf } from '@samesay/nats';
import type { CollectionRecord } from './collection-store';

const SHOWN_DIGITS: number = 12;

function identityOf({ manifest }: PinnedModel): Omit<SentenceEncoder, 'dimensions'> {
  const { name, sha256, maxPieces } = manifest.sentenceEncoder;
  return { name, fingerprint: keyOf([sha256.config, sha256.tokenizer, sha256.weights, maxPieces].join(' ')) };
}

export type Embed = (texts: string[]) => Promise<Map<string, Float32Array>>;

export function embedding(encoder: Encoder, { modelHash }: PinnedModel, call?: Call): Embed {
  return async (given) => {
    const texts = [...new Set(given)];
    const { vectors } = texts.length > 0 ? await encoder.embed({ modelHash, texts }, call) : { vectors: [] };
    return new Map(vectors.map((vector, index) => [texts[index], floatsOf(vector)]));
  };
}

export async function sentenceEncoderOf(model: PinnedModel, embed: Embed): Promise<SentenceEncoder> {
  const [{ length: dimensions }] = (await embed(['a'])).values();
  return { ...identityOf(model), dimensions };
}

/** The model, if it has the collection's sentence encoder. If nobody chose it, the multilingual one may stand in. */
export async function modelFor(record: CollectionRecord, model: PinnedModel, pin: ModelPinner): Promise<PinnedModel> {
  const { name, encoder } = record;
  const given = identityOf(model);
  if (given.fingerprint === encoder.fingerprint) return model;
  if (model.otherLanguageModel && encoder.name === MULTILINGUAL_SENTENCE_ENCODER.name)
    return modelFor(record, await pin(model.otherLanguageModel), pin);
  const [bound, other] = [encoder, given].map((each) => `${each.name} (${each.fingerprint.slice(0, SHOWN_DIGITS)})`);
  throw new SamesayError(
    'invalid-input',
    `The collection "${name}" holds vectors of the sentence encoder ${bound}, and the model "${model.name}" has ${other}. ` +
      "Name a model that has the collection's, or create a collection with this model and add the texts to it.",
  );
}
