// samesay and its peers take turns on the same pairs. Each round has new pairs, so that no cache helps.
import { mkdir } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import type { CorpusOptions } from '@samesay/evaluation';
import type { Gateway } from '@samesay/gateway-service';
import { rocAuc } from '@samesay/math';
import { GatewayServiceDefinition } from '@samesay/proto';
import { connect } from '@samesay/rpc';
import { batchesOf, homePath, packagePath } from '@samesay/system';
import type { LabelledPair, Pair } from '@samesay/text';
import { withServe } from '../../examples/with-serve';
import { median } from '../bench';
import { openDefaultModel } from './embedded';
import { measureKernel, type KernelRates } from './kernel';
import { CORPORA, equalMix, verdictsOf } from './pairs';
import { startPeer, type Contender, type Scored } from './peers';

export const NAMES = {
  served: 'samesay, through the gateway',
  embedded: 'samesay, embedded',
  full: 'samesay --full',
  torch: 'CrossEncoder, PyTorch',
  onnx: 'CrossEncoder, ONNX int8',
  cosine: 'SentenceTransformer cosine',
} as const;

export type Name = keyof typeof NAMES;

export interface Standing {
  pairsPerSecond: number;
  slowestRound: number;
  fastestRound: number;
  /** The mean over the corpora. */
  rocAuc: number;
}

export interface Speed {
  pairs: number;
  rounds: number;
  contenders: Record<Name, Standing>;
  latency: Record<'pairs' | 'servedMs' | 'torchMs', number>;
  kernel: KernelRates;
}

const ROUNDS: number = 4;
// Of each corpus.
const PAIRS: Record<'round' | 'warmUp' | 'latency', number> = { round: 200, warmUp: 100, latency: 50 };
// Java and Node go on compiling after their work, which would fall on the next contender.
const SETTLE_MS: number = 1500;

function ours(gateway: Gateway, close: () => void | Promise<void>, full: boolean = false): Contender {
  return {
    async score(pairs) {
      const started = performance.now();
      const verdicts = await verdictsOf(gateway, pairs, { full });
      return {
        seconds: (performance.now() - started) / 1000,
        probabilities: verdicts.map(({ probability }) => probability),
      };
    },
    close: async () => close(),
  };
}

function standingOf(rounds: Scored[], pairs: LabelledPair[]): Standing {
  const rates = rounds.map(({ seconds, probabilities }) => probabilities.length / seconds);
  const predictions = rounds
    .flatMap(({ probabilities }) => probabilities)
    .map((probability, row) => ({ probability, label: pairs[row].label }));
  const areas = CORPORA.map(
    (_, corpus) => rocAuc(predictions.filter((_, row) => row % CORPORA.length === corpus)) ?? NaN,
  );
  return {
    pairsPerSecond: pairs.length / rounds.reduce((sum, { seconds }) => sum + seconds, 0),
    slowestRound: Math.min(...rates),
    fastestRound: Math.max(...rates),
    rocAuc: areas.reduce((sum, area) => sum + area) / areas.length,
  };
}

async function race(contenders: Map<Name, Contender>, pairs: LabelledPair[]): Promise<Speed['contenders']> {
  const scored = new Map([...contenders.keys()].map((name): [Name, Scored[]] => [name, []]));
  const size = pairs.length / ROUNDS;
  for (let round = 0; round < ROUNDS; round++) {
    for (const [name, contender] of contenders) {
      await sleep(SETTLE_MS);
      const result = await contender.score(pairs.slice(round * size, (round + 1) * size));
      scored.get(name)?.push(result);
      console.error(`Round ${round + 1}, ${NAMES[name]}: ${(size / result.seconds).toFixed(1)} pairs a second`);
    }
  }
  return Object.fromEntries(
    [...scored].map(([name, rounds]) => [name, standingOf(rounds, pairs)]),
  ) as Speed['contenders'];
}

async function servedMs(gateway: Gateway, pairs: Pair[]): Promise<number[]> {
  const times: number[] = [];
  for (const { a, b } of pairs) {
    const started = performance.now();
    await gateway.compare({ pair: { a, b }, options: undefined });
    times.push(performance.now() - started);
  }
  return times;
}

/** Ours is timed at the gRPC client, and the peer inside its own process. They take turns, since a machine drifts. */
async function latencyOf(gateway: Gateway, torch: Contender, pairs: Pair[]): Promise<Speed['latency']> {
  const [served, peer]: number[][] = [[], []];
  for await (const some of batchesOf(pairs, Math.ceil(pairs.length / ROUNDS))) {
    served.push(...(await servedMs(gateway, some)));
    for (const pair of some) peer.push(1000 * (await torch.score([pair])).seconds);
  }
  return { pairs: pairs.length, servedMs: median(served), torchMs: median(peer) };
}

async function measureAgainst(address: string, source: CorpusOptions): Promise<Omit<Speed, 'kernel'>> {
  const warmUp = await equalMix('dev', PAIRS.warmUp, source);
  // Kept, since quantising a peer takes a minute.
  const folder = homePath('benchmarks', 'peers');
  await mkdir(folder, { recursive: true });
  const remote = connect(GatewayServiceDefinition, address);
  const [embedded, full] = [await openDefaultModel(), await openDefaultModel()];
  const starters: Record<Name, () => Contender> = {
    served: () => ours(remote, remote.close),
    embedded: () => ours(embedded.gateway, embedded.close),
    onnx: () => startPeer('onnx', folder),
    cosine: () => startPeer('cosine'),
    torch: () => startPeer('torch'),
    full: () => ours(full.gateway, full.close, true),
  };
  const contenders = new Map<Name, Contender>();
  try {
    // So few pairs reach CoreNLP that Java would be compiling it throughout. The embedded runs share one that `full` warms.
    await verdictsOf(remote, warmUp, { full: true });
    for (const [name, start] of Object.entries(starters)) {
      const contender = start();
      contenders.set(name as Name, contender);
      await contender.score(warmUp);
    }
    const pairs = await equalMix('test', ROUNDS * PAIRS.round + PAIRS.latency, source);
    const alone = pairs.splice(ROUNDS * PAIRS.round * CORPORA.length);
    const standings = await race(contenders, pairs);
    // Single calls take another path than a stream, which Node has yet to compile.
    await servedMs(remote, [...warmUp, ...warmUp]);
    const latency = await latencyOf(remote, contenders.get('torch') as Contender, alone);
    return { pairs: pairs.length, rounds: ROUNDS, contenders: standings, latency };
  } finally {
    await Promise.all([...contenders.values()].map((contender) => contender.close()));
  }
}

export async function measureSpeed(source: CorpusOptions): Promise<Speed> {
  const env = { SAMESAY_METRICS_PORT: '0', SAMESAY_LOG_LEVEL: 'warn', ...process.env };
  const raced = await withServe(packagePath('dist', 'cli.js'), [], { env }, ({ address }) =>
    measureAgainst(address, source),
  );
  return { ...raced, kernel: await measureKernel(await equalMix('test', PAIRS.round, source)) };
}
