import { MODEL_STAGES, type Engine } from '@samesay/compare';
import type { GatewayServiceDefinition } from '@samesay/proto';
import type { Handlers } from '@samesay/rpc';
import { currentCaller, describeLimit, packageVersion, type LimitName } from '@samesay/system';

export type Gateway = Handlers<GatewayServiceDefinition>;

const PAIR_LIMITS: LimitName[] = [
  'SAMESAY_MAX_TEXT_CHARACTERS',
  'SAMESAY_MAX_PAIR_PIECES',
  'SAMESAY_MAX_SENTENCE_WORDS',
  'SAMESAY_MAX_TEXT_SENTENCES',
  'SAMESAY_MAX_BATCH_PAIRS',
  'SAMESAY_MAX_BATCH_CHARACTERS',
  'SAMESAY_MAX_PAIRS_AT_ONCE',
];

export const SERVER_LIMITS: LimitName[] = [
  ...PAIR_LIMITS,
  'SAMESAY_MAX_MESSAGE_BYTES',
  'SAMESAY_MAX_MESSAGE_VALUES',
  'SAMESAY_MAX_UPLOAD_BYTES',
  'SAMESAY_MAX_COLLECTIONS',
  'SAMESAY_MAX_OPEN_COLLECTIONS',
  'SAMESAY_MAX_COLLECTION_ENTRIES',
  'SAMESAY_MAX_BATCH_ENTRIES',
  'SAMESAY_MAX_LABELS',
  'SAMESAY_MAX_ID_CHARACTERS',
  'SAMESAY_MAX_METADATA_BYTES',
  'SAMESAY_MAX_PAYLOAD_BYTES',
  'SAMESAY_MAX_SEARCH_CANDIDATES',
  'SAMESAY_MAX_SEARCH_FILTERS',
];

/** Every call but `Info` is the comparer's own. */
export function createGatewayHandlers(
  { comparer, pin }: Engine,
  modelNames: string[],
  limitNames: LimitName[] = PAIR_LIMITS,
): Gateway {
  return {
    ...comparer,
    async info(request) {
      const { name, manifest, modelHash, manifestJson, precision, device, maxPieces } = await pin(request.model);
      const limits = limitNames.map(describeLimit);
      for (const limit of limits)
        if (limit.setting === 'SAMESAY_MAX_PAIR_PIECES') limit.value = Math.min(limit.value, maxPieces);
      return {
        version: packageVersion(),
        model: name,
        modelHash,
        language: manifest.language,
        threshold: manifest.threshold,
        stages: manifest.stages.map((stage) => MODEL_STAGES[stage.name]),
        precision,
        device,
        limits,
        manifestJson,
        modelNames,
        tenant: currentCaller().tenant,
      };
    },
  };
}
