import { afterAll } from 'vitest';
import { scratchPath } from '../../tensors/src/tensors.fixture';
import { GraphWriter, SessionPool } from './index';

/** One thread, closed when the test file ends. */
export const pool = new SessionPool('cpu', 1);
afterAll(() => pool.close());

export function writtenGraph(build: (graph: GraphWriter) => void): string {
  const path = scratchPath('graph.onnx');
  GraphWriter.write(path, build);
  return path;
}
