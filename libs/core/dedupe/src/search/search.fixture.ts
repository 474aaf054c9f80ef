import { join } from 'node:path';
import { afterAll } from 'vitest';
import { bytesOf } from '@samesay/math';
import { findNearest, SessionPool, writeGraph } from '@samesay/model';
import { temporaryHome } from '@samesay/testing/home';

const path = join(await temporaryHome([]), 'nearest.onnx');
writeGraph(path, { kind: 'nearest' });
const pool = new SessionPool();
afterAll(() => pool.close());

/** A run that can only search, with the real kernel. It counts the products. */
export function runOf(atOnce = 2) {
  const run = {
    products: 0,
    plan: { vectorModel: '' },
    onProgress() {},
    reader: {
      atOnce,
      async nearest(block) {
        run.products += (block.queries.length / block.width) * (block.targets.length / block.width);
        return bytesOf(await findNearest((feeds) => pool.run(path, feeds), block));
      },
    },
  };
  return run;
}
