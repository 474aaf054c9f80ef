// TF-IDF folded into short dense vectors (a sparse random projection), so that the matrix kernel can search it.
import { pace } from '@samesay/system';
import { indexTerms, stemOf } from '@samesay/text';
import { hashOf } from '../hash';
import { LevelMatrix } from './level-matrix';

const WIDTH = 256;
const PLACES_A_TERM = 8;
// Counts are kept by hash, so that their memory does not grow.
const SLOTS: number = 2 ** 22;

function stemsOf(text: string): Set<number> {
  const stems = new Set<number>();
  for (const term of indexTerms(text)) stems.add((hashOf(stemOf(term)) >>> 0) % SLOTS);
  return stems;
}

/** A row for each text. The cosine of two is that of their stems, weighed by rarity, to about 0.05. */
export async function sketchesOf(texts: string[], signal?: AbortSignal): Promise<LevelMatrix> {
  const holders = new Int32Array(SLOTS);
  for (const [row, text] of texts.entries()) {
    for (const stem of stemsOf(text)) holders[stem]++;
    await pace(row, signal);
  }
  const [sketches, sum] = [new LevelMatrix(texts.length, WIDTH), new Float32Array(WIDTH)];
  for (const [row, text] of texts.entries()) {
    sum.fill(0);
    for (const stem of stemsOf(text)) {
      const weight = Math.log((texts.length + 1) / holders[stem]);
      for (let place = 0, bits = stem; place < PLACES_A_TERM; place++) {
        bits = Math.imul(bits ^ (bits >>> 15), 0x2c1b3c6d) + 0x9e3779b9;
        sum[(bits >>> 16) % WIDTH] += bits >>> 31 ? weight : -weight;
      }
    }
    sketches.set(row, sum);
    await pace(row, signal);
  }
  return sketches;
}
