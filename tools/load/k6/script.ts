// The k6 test. Every service's runs it, on the cases of that service's workload.
import { check } from 'k6';
import { SharedArray } from 'k6/data';
import execution from 'k6/execution';
import { Counter, Trend } from 'k6/metrics';
import { Client, StatusOK, StatusResourceExhausted } from 'k6/net/grpc';
import type { Options, Scenario } from 'k6/options';
import type { Case, Plan, Summary } from '../plan';
import { send } from './calls';
import { meets } from './expectation';

interface Results {
  state: { testRunDurationMs: number };
  metrics: Record<string, { values: Record<string, number>; thresholds?: Record<string, { ok: boolean }> } | undefined>;
}

const plan: Plan = JSON.parse(__ENV.PLAN);
const cases: string[] = new SharedArray('cases', () => open(plan.casesFile).split('\n'));
const [answered, shed, failed] = ['answered', 'shed', 'failed'].map((name) => new Counter(name));
const latency: Trend = new Trend('latency', true);

const client: Client = new Client();
client.load([plan.protoFolder], `samesay/v1/${plan.method.split('Service/')[0].toLowerCase()}.proto`);
let isConnected: boolean = false;

function scenario({ callers, seconds, callsPerSecond, calls }: Plan): Scenario {
  const [duration, gracefulStop] = [`${seconds}s`, '180s'];
  if (calls) return { executor: 'shared-iterations', vus: callers, iterations: calls, maxDuration: duration };
  if (!callsPerSecond) return { executor: 'constant-vus', vus: callers, duration, gracefulStop };
  const pace = { rate: Math.ceil(3600 * callsPerSecond), timeUnit: '1h' };
  return { executor: 'constant-arrival-rate', ...pace, preAllocatedVUs: callers, duration, gracefulStop };
}

export const options: Options = {
  scenarios: { load: scenario(plan) },
  thresholds: {
    checks: ['rate==1'],
    answered: ['count>0'],
    failed: ['count==0'],
    shed: [plan.callsPerSecond ? 'count>0' : 'count==0'],
    latency: plan.p95LimitMs ? [`p(95)<${plan.p95LimitMs}`] : [],
  },
};

export default async function (): Promise<void> {
  if (!isConnected) client.connect(plan.address, { plaintext: true });
  isConnected = true;
  const number = plan.offset + execution.scenario.iterationInTest;
  const chosen: Case = JSON.parse(cases[number % cases.length].replaceAll('{n}', `${number}`));
  const started = Date.now();
  const reply = await send(client, plan.method, chosen);
  if (reply.status === StatusResourceExhausted) return shed.add(1);
  if (reply.status !== StatusOK) {
    console.error(reply.error);
    return failed.add(1);
  }
  latency.add(Date.now() - started);
  answered.add(1);
  if (!check(reply.answer, { 'the answer is right': (answer) => meets(answer, chosen.expected) })) {
    console.error(`Expected ${JSON.stringify(chosen.expected)}, got ${JSON.stringify(reply.answer)}`);
  }
}

export function handleSummary({ state, metrics }: Results): Record<string, string> {
  const figure = (metric: string, name: string = 'count'): number => metrics[metric]?.values[name] ?? 0;
  const summary: Summary = {
    seconds: state.testRunDurationMs / 1000,
    answered: figure('answered'),
    shed: figure('shed'),
    failed: figure('failed'),
    wrong: figure('checks', 'fails'),
    notSent: figure('dropped_iterations'),
    medianMs: figure('latency', 'med'),
    p95Ms: figure('latency', 'p(95)'),
    brokenThresholds: Object.entries(metrics).flatMap(([name, metric]) =>
      Object.entries(metric?.thresholds ?? {}).flatMap(([test, { ok }]) => (ok ? [] : [`${name} ${test}`])),
    ),
  };
  return { [plan.summaryFile]: JSON.stringify(summary) };
}
