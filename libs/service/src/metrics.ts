import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from 'prom-client';
import type { CallQueue } from './call-queue';
import { tallies } from './counter';
import { LOOPBACK } from './settings';

const LATENCY_BUCKETS_SECONDS: number[] = [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 60];

export class ServiceMetrics {
  private readonly registry: Registry = new Registry();
  private readonly calls: Counter<'method' | 'code'> = new Counter({
    name: 'samesay_calls_total',
    help: 'Calls that have ended, by gRPC status.',
    labelNames: ['method', 'code'],
    registers: [this.registry],
  });
  private readonly latency: Histogram<'method'> = new Histogram({
    name: 'samesay_call_duration_seconds',
    help: 'Time from the arrival of a call to its end, the wait in the queue included.',
    labelNames: ['method'],
    buckets: LATENCY_BUCKETS_SECONDS,
    registers: [this.registry],
  });

  constructor(name: string) {
    this.registry.setDefaultLabels({ service: name });
  }

  recordCall(method: string, code: string, seconds: number): void {
    this.calls.inc({ method, code });
    this.latency.observe({ method }, seconds);
  }

  watchQueues(unaryCalls: CallQueue, streams: CallQueue): void {
    this.gauge('samesay_queue_depth', 'Unary calls that wait for their turn.', () => unaryCalls.waiting);
    this.gauge('samesay_running_calls', 'Unary calls that are running.', () => unaryCalls.running);
    this.gauge('samesay_open_streams', 'Streaming calls that are running.', () => streams.running);
  }

  /** Serves GET /metrics on loopback. */
  async listen(port: number): Promise<Server> {
    collectDefaultMetrics({ register: this.registry });
    // Gauges named like counters, which promtool rejects.
    for (const kind of ['handles', 'requests', 'resources'])
      this.registry.removeSingleMetric(`nodejs_active_${kind}_total`);

    const server = createServer((request, response) => {
      if (request.url?.split('?')[0] !== '/metrics') return void response.writeHead(404).end('See /metrics\n');
      this.render().then(
        (text) => response.writeHead(200, { 'content-type': this.registry.contentType }).end(text),
        () => response.writeHead(500).end(),
      );
    });
    await once(server.listen(port, LOOPBACK), 'listening');
    return server;
  }

  private async render(): Promise<string> {
    for (const [name, { help, labelNames, series }] of tallies) {
      this.registry.removeSingleMetric(name);
      const copy = new Counter({ name, help, labelNames, registers: [this.registry] });
      for (const { labels, value } of series.values()) copy.inc({ ...labels }, value);
    }
    return this.registry.metrics();
  }

  private gauge(name: string, help: string, read: () => number): void {
    const gauge: Gauge = new Gauge({ name, help, registers: [this.registry], collect: () => gauge.set(read()) });
  }
}
