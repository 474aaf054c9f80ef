import { writeFileSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { expect, it, onTestFinished, vi } from 'vitest';
import { actingFor } from '@samesay/system';
import { scratchPath } from '@samesay/testing/tensors';
import { pool, writtenGraph } from './graphs.fixture';
import { SessionPool } from './session-pool';

const timesGraph = (factor) =>
  writtenGraph((graph) => graph.output('y', graph.op('Mul', [graph.input('x', 'float32', [1]), graph.scalar(factor)])));
const [twice, thrice] = [timesGraph(2), timesGraph(3)];
const numbers = [...Array(12).keys()];

async function apply(sessions, path, value, signal = undefined) {
  const { y } = await sessions.run(path, { x: { shape: [1], data: Float32Array.of(value) } }, signal);
  return y.data[0];
}

it('gives each caller its own answer, over two threads that hold one graph at a time', async () => {
  const crowded = new SessionPool('cpu', 2, 1);
  onTestFinished(() => crowded.close());
  const answers = await Promise.all(numbers.map((value) => apply(crowded, value % 3 ? twice : thrice, value)));
  expect(answers).toEqual(numbers.map((value) => value * (value % 3 ? 2 : 3)));
});

it('fails only the run whose graph or feeds are wrong', async () => {
  const damaged = scratchPath('graph.onnx');
  writeFileSync(damaged, 'not a graph');
  const runs = [
    apply(pool, damaged, 1),
    apply(pool, `${damaged}.absent`, 1),
    pool.run(twice, {}),
    apply(pool, twice, 4),
  ];
  const failure = { reason: { kind: 'internal', message: expect.stringContaining('ONNX Runtime failed') } };
  expect(await Promise.allSettled(runs)).toMatchObject([failure, failure, failure, { value: 8 }]);
});

it('drops a run that is aborted before or while it waits, and answers the rest', async () => {
  const reason = new Error('no longer wanted');
  await expect(apply(pool, twice, 1, AbortSignal.abort(reason))).rejects.toBe(reason);

  // A new pool cannot answer before its thread has started.
  const fresh = new SessionPool('cpu', 1);
  onTestFinished(() => fresh.close());
  const caller = new AbortController();
  const runs = Promise.allSettled(
    numbers.map((value) => apply(fresh, twice, value, value === 10 ? caller.signal : undefined)),
  );
  await setImmediate();
  caller.abort(reason);
  expect(await runs).toMatchObject(numbers.map((value) => (value === 10 ? { reason } : { value: 2 * value })));
});

it('finishes the runs that it has begun when closed, and refuses waiting and later ones', async () => {
  const closing = new SessionPool('cpu', 1);
  const runs = Promise.allSettled(numbers.map((value) => apply(closing, twice, value)));
  await setImmediate();
  await closing.close();
  const outcomes = await runs;
  expect([outcomes[1], outcomes.at(-1)]).toMatchObject([{ value: 2 }, { reason: { kind: 'unavailable' } }]);
  await expect(apply(closing, twice, 1)).rejects.toMatchObject({ kind: 'unavailable' });
  await closing.close();
});

it('packs the waiting items of one packer and one lane, as far as they fit', async () => {
  const path = writtenGraph((graph) => graph.output('y', graph.op('Neg', [graph.input('x', 'float32', ['items'])])));
  const runs = [];
  const packer = {
    fits: (items) => items.length <= 4,
    task: (items) => (
      runs.push(items),
      { path, feeds: { x: { shape: [items.length], data: Float32Array.from(items) } } }
    ),
    result: ({ y }, place) => y.data[place],
  };
  const ask = (item) => actingFor({ tenant: 'default', isBulk: item > 6 }, () => pool.runPacked(packer, item));
  const answers = await Promise.all([ask(1), apply(pool, twice, 5), ...[7, 2, 3, 8, 4, 5].map(ask)]);
  expect(answers).toEqual([-1, 10, -7, -2, -3, -8, -4, -5]);
  expect(runs).toEqual([[1, 2, 3, 4], [5], [7, 8]]);
});

it('gives a run both cores only while callers keep coming one at a time, and its packer allows it', async () => {
  const [pair, posted] = [new SessionPool('cpu', 2), vi.spyOn(Worker.prototype, 'postMessage')];
  onTestFinished(() => pair.close().then(() => posted.mockRestore()));
  const packer = {
    maySpread: true,
    fits: () => false,
    task: ([value]) => ({ path: twice, feeds: { x: { shape: [1], data: Float32Array.of(value) } } }),
    result: ({ y }) => y.data[0],
  };
  for (const value of numbers) expect(await pair.runPacked(packer, value)).toBe(2 * value);
  await apply(pair, twice, 1);
  // Two at once may be one caller's, and three are not.
  for (const values of [[1, 2], [3], [4, 5, 6], [7]])
    await Promise.all(values.map((value) => pair.runPacked(packer, value)));
  expect(posted.mock.calls.map(([{ cores }]) => cores).join('')).toBe(
    '11111111' + '2222' + '1' + '11' + '2' + '111' + '1',
  );
});
