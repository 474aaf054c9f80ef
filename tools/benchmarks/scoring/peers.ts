// The Python peers, each a process that scores the lists of pairs that it is sent.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { KNOWN_BACKBONES } from '@samesay/model';
import { packagePath } from '@samesay/system';
import type { Pair } from '@samesay/text';

export interface Scored {
  seconds: number;
  probabilities: number[];
}

export interface Contender {
  score(pairs: Pair[]): Promise<Scored>;
  close(): Promise<void>;
}

export type Backend = 'torch' | 'onnx' | 'cosine';

/** The back ends need other versions of transformers, so each may name an interpreter of its own. */
const pythonFor = (backend: Backend): string =>
  process.env[`PYTHON_${backend.toUpperCase()}`] ?? process.env.PYTHON ?? 'python3';

/** `folder` keeps the quantised model. */
export function startPeer(backend: Backend, folder: string = ''): Contender {
  const { name } = KNOWN_BACKBONES[backend === 'cosine' ? 'miniLm' : 'nli'];
  const script = packagePath('tools', 'benchmarks', 'peers', 'score_pairs.py');
  const child = spawn(pythonFor(backend), [script, backend, name, folder], { stdio: ['pipe', 'pipe', 'inherit'] });
  const [ended, lines] = [once(child, 'close'), createInterface(child.stdout)[Symbol.asyncIterator]()];
  // A peer that has failed says why on stderr, and `score` reports it.
  child.stdin.on('error', () => {});
  return {
    async score(pairs) {
      child.stdin.write(`${JSON.stringify(pairs.map(({ a, b }) => [a, b]))}\n`);
      const { value } = await lines.next();
      if (!value) throw new Error(`The ${backend} peer failed. See tools/benchmarks/README.md for what it needs.`);
      return JSON.parse(value) as Scored;
    },
    close: async () => void (child.stdin.end(), await ended),
  };
}
