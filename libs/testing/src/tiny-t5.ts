import { writeFileSync } from 'node:fs';
import { filledTensor, seededRandom, weightsOf, writeSafetensors, type Tensor } from '@samesay/math';
import { writeTinyBackbone } from './tiny-backbone';

const [WIDTH, INNER_WIDTH, HEADS, VOCABULARY] = [32, 48, 4, 200];

// So few buckets that a short prompt already has distances that share one, and some beyond the last.
const CONFIG = {
  model_type: 't5',
  feed_forward_proj: 'gated-gelu',
  tie_word_embeddings: false,
  vocab_size: VOCABULARY,
  d_model: WIDTH,
  d_ff: INNER_WIDTH,
  d_kv: WIDTH / HEADS,
  num_heads: HEADS,
  num_layers: 2,
  num_decoder_layers: 3,
  layer_norm_epsilon: 1e-6,
  decoder_start_token_id: 0,
  relative_attention_num_buckets: 16,
  relative_attention_max_distance: 20,
};

function randomWeights() {
  const random = seededRandom(1);
  const tensors = new Map<string, Tensor>();
  const add = (name: string, shape: number[], reach: number, centre = 0) =>
    tensors.set(
      `${name}.weight`,
      filledTensor(shape, () => centre + reach * (2 * random() - 1)),
    );
  const addDense = (name: string, outputs = WIDTH, inputs = WIDTH) =>
    add(name, [outputs, inputs], Math.sqrt(2 / inputs));
  add('shared', [VOCABULARY, WIDTH], 1);
  addDense('lm_head', VOCABULARY);
  for (const [stack, layers, attentions] of [
    ['encoder', CONFIG.num_layers, ['SelfAttention']],
    ['decoder', CONFIG.num_decoder_layers, ['SelfAttention', 'EncDecAttention']],
  ] as const) {
    add(
      `${stack}.block.0.layer.0.SelfAttention.relative_attention_bias`,
      [CONFIG.relative_attention_num_buckets, HEADS],
      2,
    );
    add(`${stack}.final_layer_norm`, [WIDTH], 0.2, 1);
    for (let layer = 0; layer < layers; layer++) {
      const block = `${stack}.block.${layer}.layer`;
      for (const [place, attention] of attentions.entries())
        for (const part of 'qkvo') addDense(`${block}.${place}.${attention}.${part}`);
      for (const part of ['wi_0', 'wi_1'])
        addDense(`${block}.${attentions.length}.DenseReluDense.${part}`, INNER_WIDTH);
      addDense(`${block}.${attentions.length}.DenseReluDense.wo`, WIDTH, INNER_WIDTH);
      for (let place = 0; place <= attentions.length; place++) add(`${block}.${place}.layer_norm`, [WIDTH], 0.2, 1);
    }
  }
  return weightsOf(tensors);
}

/** Writes a T5 of seeded random weights, the same bytes each time, with the tiny backbone's tokeniser. */
export function writeTinyT5(folder: string) {
  const files = writeTinyBackbone(folder);
  writeFileSync(files.config, JSON.stringify(CONFIG));
  writeSafetensors(files.weights, randomWeights(), { metadata: { format: 'pt' } });
  return files;
}
