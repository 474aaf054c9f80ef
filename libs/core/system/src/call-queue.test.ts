import { expect, test, vi } from 'vitest';
import { gate } from '@samesay/testing/gate';
import { CallQueue } from './call-queue';
import { actingFor } from './caller';

const refusals = { size: new Error('size'), bytes: new Error('bytes'), late: new Error('late') };
const inBulk = (work) => actingFor({ tenant: 'default', isBulk: true }, work);

function occupied(queue: CallQueue) {
  const { open, opened } = gate();
  void queue.run(() => opened);
  return open;
}

test('a caller goes ahead of waiting bulk work, which still gets one turn in five', async () => {
  const queue = new CallQueue(1);
  const release = occupied(queue);
  let order = '';
  const enter = (mark: string) => queue.run(async () => (order += mark));
  const calls = [...[...'bbb'].map((mark) => inBulk(() => enter(mark))), ...[...'iiiiiiiii'].map(enter)];
  release();
  await Promise.all(calls);
  expect(order).toBe('iiiibiiiibib');
});

test('bulk work leaves a quarter of the places free, and its full lane refuses no caller', async () => {
  const queue = new CallQueue(4, { size: 2, bytes: Infinity, refusals });
  const { open, opened } = gate();
  const bulk = Array.from({ length: 5 }, () => inBulk(() => queue.run(() => opened)));
  await expect(inBulk(() => queue.run(() => opened))).rejects.toBe(refusals.size);
  expect(queue.running).toBe(3);
  expect(await queue.run(async () => 'at once')).toBe('at once');
  open();
  await Promise.all(bulk);
});

test('the requests that run or wait may fill the budget of bytes, and no more', async () => {
  const queue = new CallQueue(1, { size: 10, bytes: 100, refusals });
  const { open, opened } = gate();
  const enter = (bytes: number) => queue.run(() => opened.then(() => bytes), {}, bytes);
  const held = [enter(60), enter(40)];
  await expect(enter(1)).rejects.toBe(refusals.bytes);
  open();
  expect(await Promise.all(held)).toEqual([60, 40]);
  expect(await enter(500)).toBe(500);
});

test('a call that has waited half its time is shed, unless nobody waits behind it', async () => {
  const queue = new CallQueue(1, { size: 10, bytes: Infinity, refusals });
  const release = occupied(queue);
  const now = Date.now();
  const calls = [10_000, 60_000, 10_000].map((ms) => queue.run(async () => 'ran', { deadline: now + ms }));
  vi.spyOn(Date, 'now').mockReturnValue(now + 7000);
  release();
  expect(await Promise.all(calls.map((call) => call.catch(({ message }) => message)))).toEqual(['late', 'ran', 'ran']);
});

test('a call that the pace of the queue would make late is refused at once, and one with more time waits', async () => {
  const queue = new CallQueue(1, { size: 100, bytes: Infinity, refusals });
  const clock = vi.spyOn(Date, 'now').mockReturnValue(0);
  const [first, second] = [occupied(queue), occupied(queue)];
  const waiting = Array.from({ length: 10 }, () => queue.run(async () => 'ran'));
  clock.mockReturnValue(100);
  first();
  await vi.waitFor(() => expect(queue.waiting.size).toBe(10));

  // Ten turns of 100 ms are ahead of it.
  await expect(queue.run(async () => 'ran', { deadline: 100 + 1900 })).rejects.toBe(refusals.late);
  const patient = queue.run(async () => 'ran', { deadline: 100 + 2100 });
  second();
  expect(await Promise.all([...waiting, patient])).toEqual(Array(11).fill('ran'));
});
