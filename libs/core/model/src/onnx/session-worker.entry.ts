// A thread of `SessionPool`. ONNX Runtime blocks while it runs, so each core gets one.
import { createRequire } from 'node:module';
import { parentPort, workerData } from 'node:worker_threads';
import { LRUCache } from 'lru-cache';
import type * as onnx from 'onnxruntime-node';
import type { Tensor } from '@samesay/math';
import { messageOf } from '@samesay/system';
import { typeOf } from './graph-writer';
import type { Reply, Task, WorkerSettings } from './session-pool';

const { runtimeFolder, device, maxSessions } = workerData as WorkerSettings;
const runtime = createRequire(import.meta.url)(runtimeFolder) as typeof onnx;
const sessions: LRUCache<string, onnx.InferenceSession> = new LRUCache({
  max: maxSessions,
  dispose: (session) => void session.release(),
});

async function sessionOf({ path, cores = 1, sharesWeights }: Task): Promise<onnx.InferenceSession> {
  const key = `${cores} ${path}`;
  const session =
    sessions.get(key) ??
    (await runtime.InferenceSession.create(path, {
      executionProviders: [device],
      intraOpNumThreads: cores,
      interOpNumThreads: 1,
      // Or its helpers would go on spinning after a run, on the cores that carry the answer back.
      extra: { session: { force_spinning_stop: '1', disable_prepacking: sharesWeights ? '1' : '0' } },
      // The graphs are written already fused, and each run has a length of its own.
      graphOptimizationLevel: 'disabled',
      enableMemPattern: false,
      logSeverityLevel: 3,
    }));
  sessions.set(key, session);
  return session;
}

async function answer(task: Task): Promise<Reply> {
  try {
    const inputs = Object.entries(task.feeds).map(([name, { shape, data }]) => [
      name,
      new runtime.Tensor(typeOf(data), data, shape),
    ]);
    const session = await sessionOf(task);
    const results = await session.run(Object.fromEntries(inputs), task.outputs ?? session.outputNames);
    const outputs: Record<string, Tensor> = {};
    for (const [name, { dims, data }] of Object.entries(results))
      outputs[name] = { shape: [...dims], data: data as Float32Array };
    return { outputs };
  } catch (error) {
    return { failure: messageOf(error) };
  }
}

// Replies go out in the order of the tasks. `null` asks the thread to end.
let previous: Promise<void> = Promise.resolve();
parentPort?.on('message', (task: Task | null) => {
  previous = previous.then(async () => (task ? parentPort?.postMessage(await answer(task)) : parentPort?.close()));
});
