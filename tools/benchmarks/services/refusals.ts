// A gateway with default settings, on one core with its encoder, is offered ten times the compares that it can answer.
import { setTimeout as sleep } from 'node:timers/promises';
import { readCorpusPairs } from '@samesay/evaluation';
import { CompareRequest, GatewayServiceDefinition } from '@samesay/proto';
import { asSamesayError } from '@samesay/system';
import { corePrefixes, Stack } from '../../load/stack';
import { median } from '../bench';

interface Ending {
  kind: string;
  ms: number;
}

const OVERLOAD = 10;
const CALLERS = 16;
const SECONDS = { warmUp: 4, capacity: 6, flood: 15 };
// With a deadline that the queue cannot meet, and with none.
const DEADLINES_MS: (number | undefined)[] = [10_000, undefined];
const TICK_MS = 5;

async function perSecond(call: () => Promise<Ending>, seconds: number): Promise<number> {
  const end = performance.now() + 1000 * seconds;
  let answered = 0;
  const caller = async (): Promise<void> => {
    while (performance.now() < end) if ((await call()).kind === 'answered') answered++;
  };
  await Promise.all(Array.from({ length: CALLERS }, caller));
  return answered / seconds;
}

/** Calls begin on time, whether or not the earlier ones have ended. */
async function flood(call: () => Promise<Ending>, rate: number): Promise<object> {
  const [started, calls] = [performance.now(), [] as Promise<Ending>[]];
  for (let seconds = 0; seconds < SECONDS.flood; seconds = (performance.now() - started) / 1000) {
    while (calls.length < rate * seconds) calls.push(call());
    await sleep(TICK_MS);
  }
  const endings = await Promise.all(calls);
  const byKind = [...new Set(endings.map(({ kind }) => kind))].map((name) => {
    const times = endings.filter(({ kind }) => kind === name).map(({ ms }) => ms);
    return [name, { calls: times.length, medianMs: median(times) }];
  });
  return Object.fromEntries(byKind) as object;
}

export async function refusals(folder: string, from?: string): Promise<object> {
  const pairs = await readCorpusPairs('mrpc', 'train', { from });
  const stack = new Stack(corePrefixes().services, () => ({}));
  try {
    await stack.start(['encoder', 'gateway'], folder);
    const gateway = stack.client(GatewayServiceDefinition, 'gateway');
    let next = 0;
    const call = async (deadlineMs?: number): Promise<Ending> => {
      const [started, deadline] = [performance.now(), deadlineMs && Date.now() + deadlineMs];
      const request = CompareRequest.fromPartial({ pair: pairs[next++ % pairs.length], options: { skipSyntax: true } });
      const kind = await gateway.compare(request, { deadline }).then(
        () => 'answered',
        (error: unknown) => asSamesayError(error).kind,
      );
      return { kind, ms: performance.now() - started };
    };
    await perSecond(call, SECONDS.warmUp);
    const capacity = await perSecond(call, SECONDS.capacity);
    const floods: object[] = [];
    for (const deadlineMs of DEADLINES_MS)
      floods.push({ deadlineMs, ...(await flood(() => call(deadlineMs), OVERLOAD * capacity)) });
    return { capacity, floods };
  } finally {
    await stack.stop();
  }
}
