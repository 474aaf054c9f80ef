// The numbers of the sense `request`. libs/core/dedupe/README.md says what each multiplies.
import { packagePath, remember } from '@samesay/system';
import { DEFAULT_MODEL, MULTILINGUAL_MODEL } from './catalog';
import type { Manifest, RequestModel } from './manifest';
import { peekModel, type Model } from './model-folder';

const presets: Map<string, Promise<Model>> = new Map();

/** A model that has none takes those of the preset with its sentence encoder. */
export async function requestModelOf({ request, sentenceEncoder }: Manifest): Promise<RequestModel> {
  if (request) return request;
  const [english, multilingual] = await Promise.all(
    [DEFAULT_MODEL, MULTILINGUAL_MODEL].map(
      async (name) => (await remember(presets, name, () => peekModel(packagePath('models', name)))).manifest,
    ),
  );
  const kin = [english, multilingual].find(
    (preset) => preset.sentenceEncoder.sha256.weights === sentenceEncoder.sha256.weights,
  );
  // Details are told by the directions of one encoder's vectors.
  return kin?.request ?? { ...(english.request as RequestModel), details: undefined };
}
