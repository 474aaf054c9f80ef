import { bytesOf } from '@samesay/math';
import {
  tenantLoader,
  type EncoderSettings,
  type ModelCatalog,
  type PlacedPieces,
  type SessionPool,
  type VectorBlock,
} from '@samesay/model';
import type { EncoderServiceDefinition, PieceSpans } from '@samesay/proto';
import type { Handlers } from '@samesay/rpc';
import { checkLimit, currentCaller, SamesayError } from '@samesay/system';
import type { Pair } from '@samesay/text';
import { LRUCache } from 'lru-cache';
import { ModelEncoder } from './model-encoder';

const ENTRY_OVERHEAD_BYTES = 200;
const NEIGHBOUR_BYTES = 8;
const NO_PAIR: Pair = { a: '', b: '' };

/** With the tenant, since a quick answer would tell one what another has sent. */
const cachePrefix = ({ model }: ModelEncoder): string => `${currentCaller().tenant}/${model.hash}`;

function spansMessage({ firstRow, spans }: PlacedPieces): PieceSpans {
  return { firstRow, starts: spans.map(({ start }) => start), ends: spans.map(({ end }) => end) };
}

function checkBlock({ queries, targets, width, count }: VectorBlock): void {
  const [asking, held] = [queries.length / width, targets.length / width];
  if (!Number.isInteger(asking) || !Number.isInteger(held) || count < 1 || count > held)
    throw new SamesayError('invalid-input', 'Send whole vectors of that width, and a count from 1 to the targets.');
  checkLimit('SAMESAY_MAX_MESSAGE_BYTES', asking * count * NEIGHBOUR_BYTES, 'Send fewer queries', 'Bytes in the reply');
}

export function createEncoderHandlers(
  catalog: ModelCatalog,
  pool: SessionPool,
  settings: EncoderSettings,
  onLookUps?: (result: 'hit' | 'miss', count: number) => void,
): Handlers<EncoderServiceDefinition> {
  const encoderOf = tenantLoader(catalog, settings.maxModels, (model) =>
    ModelEncoder.load(model, settings.precision ?? model.manifest.precision, pool),
  );
  const vectors = new LRUCache<string, Uint8Array>({
    maxSize: settings.vectorCacheBytes,
    sizeCalculation: (vector, key) => vector.length + 2 * key.length + ENTRY_OVERHEAD_BYTES,
  });

  async function embed(encoder: ModelEncoder, texts: string[], signal?: AbortSignal): Promise<Uint8Array[]> {
    const prefix = cachePrefix(encoder);
    const found = new Map(texts.map((text) => [text, vectors.get(prefix + text)]));
    const missing = [...found.keys()].filter((text) => !found.get(text));
    onLookUps?.('hit', texts.length - missing.length);
    onLookUps?.('miss', missing.length);
    for (const [index, vector] of (await encoder.embed(missing, signal)).entries()) {
      found.set(missing[index], bytesOf(vector));
      vectors.set(prefix + missing[index], bytesOf(vector));
    }
    return texts.map((text) => found.get(text) as Uint8Array);
  }

  return {
    async describeModel({ model: name }) {
      const encoder = await encoderOf((await catalog.open(name)).hash);
      await encoder.prepare();
      const { model, precision, maxPieces } = encoder;
      return {
        modelHash: model.hash,
        manifestJson: JSON.stringify(model.manifest),
        precision,
        device: pool.device,
        maxPieces,
      };
    },
    async embed({ modelHash, texts }, call) {
      return { vectors: await embed(await encoderOf(modelHash), texts, call?.signal) };
    },
    async findNearest({ modelHash, ...block }, call) {
      checkBlock(block);
      return { neighbours: bytesOf(await (await encoderOf(modelHash)).nearest(block, call?.signal)) };
    },
    async splitPair({ modelHash, pair = NO_PAIR, maxPieces }) {
      const encoder = await encoderOf(modelHash);
      const [[passagesA, passagesB], unknown] = await Promise.all([
        encoder.split(pair, maxPieces),
        encoder.unknown(pair),
      ]);
      return { passagesA, passagesB, unknown };
    },
    async encodePair({ modelHash, pair = NO_PAIR }, call) {
      const [margin] = await (await encoderOf(modelHash)).encode([pair], call?.signal);
      return { margin };
    },
    async encodePairs({ modelHash, pairs }, call) {
      return { margins: await (await encoderOf(modelHash)).encode(pairs, call?.signal) };
    },
    async askLargeModel({ modelHash, pairs }, call) {
      return { margins: await (await encoderOf(modelHash)).askLargeModel(pairs, call?.signal) };
    },
    async getPieces({ modelHash, pair = NO_PAIR }, call) {
      const { sequence, margin, pieces } = await (await encoderOf(modelHash)).pieces(pair, call?.signal);
      const [a, b] = [sequence.a, sequence.b].map(spansMessage);
      return { vectors: bytesOf(pieces.data), width: pieces.shape[1], a, b, margin };
    },
  };
}
