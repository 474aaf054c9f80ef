// The encoder of BERT (Devlin et al. 2019), which RoBERTa and XLM-RoBERTa share, for training.
import { EMBEDDINGS, adapterNames, layerNames, type BertConfig, type LayerNames, type Sequence } from '@samesay/bert';
import { dense, gelu, layerNorm, pick, project, softmax, type Dropout, type MatmulPrecision } from './kernels';
import type { Bound } from './parameters';
import { tf, type Tensor } from './tensorflow';

export interface Pass {
  weights: Bound;
  dropout: Dropout;
  precision: MatmulPrecision;
}

const MASKED: number = -1e9;

export function paddedLength(sequences: Sequence[]): number {
  return Math.max(...sequences.map(({ ids }) => ids.length));
}

/** [batch × padded length, width] */
export function encode(config: BertConfig, sequences: Sequence[], { weights, dropout, precision }: Pass): Tensor {
  const { width, heads } = config;
  const batch = sequences.length;
  const length = paddedLength(sequences);
  const grid = (value: (sequence: Sequence, row: number) => number): number[] =>
    sequences.flatMap((sequence) => Array.from({ length }, (_, row) => value(sequence, row)));
  const lookUp = (table: string, rows: number[]): Tensor => pick(weights.get(table), tf.tensor1d(rows, 'int32'));
  const norm = (input: Tensor, name: string): Tensor => layerNorm(input, weights.affine(name), config.normEpsilon);
  const layer = (input: Tensor, name: string): Tensor => {
    const output = dense(input, weights.affine(name), precision);
    const { down, up } = adapterNames(name);
    return weights.has(down) ? tf.add(output, project(project(input, weights.get(down)), weights.get(up))) : output;
  };
  // [batch, heads, length, width / heads]
  const byHead = (rows: Tensor): Tensor => tf.transpose(tf.reshape(rows, [batch, length, heads, -1]), [0, 2, 1, 3]);

  const mask = tf.tensor(
    grid(({ ids }, row) => (row < ids.length ? 0 : MASKED)),
    [batch, 1, 1, length],
  );
  const embedded = tf.addN([
    lookUp(
      EMBEDDINGS.pieces,
      grid(({ ids }, row) => ids[row] ?? 0),
    ),
    lookUp(
      EMBEDDINGS.positions,
      grid((_, row) => config.firstPosition + row),
    ),
    lookUp(
      EMBEDDINGS.segments,
      grid(({ segments }, row) => segments[row] ?? 0),
    ),
  ]);
  const block = (input: Tensor, names: LayerNames): Tensor => {
    const [query, key, value] = [names.query, names.key, names.value].map((name) => byHead(layer(input, name)));
    const affinity = tf.mul(tf.matMul(query, key, false, true), Math.sqrt(heads / width)); // [batch, heads, length, length]
    const mixed = tf.matMul(dropout(softmax(tf.add(affinity, mask))), value);
    const attended = layer(tf.reshape(tf.transpose(mixed, [0, 2, 1, 3]), [-1, width]), names.attended);
    const middle = norm(tf.add(input, dropout(attended)), names.attendedNorm);
    const transformed = layer(gelu(layer(middle, names.widen)), names.narrow);
    return norm(tf.add(middle, dropout(transformed)), names.outputNorm);
  };

  let hidden = dropout(norm(embedded, EMBEDDINGS.norm));
  for (let index = 0; index < config.layers; index++) hidden = tf.tidy(() => block(hidden, layerNames(index)));
  return hidden;
}
