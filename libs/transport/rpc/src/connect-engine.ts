// prom-client is imported late, so that a command which calls a server starts without it.
import { createEngine, stageName, type Engine } from '@samesay/compare';
import { EncoderServiceDefinition, ParserServiceDefinition, ScorerServiceDefinition } from '@samesay/proto';
import { setting } from '@samesay/system';
import { connect } from './connect';

/**
 * The cascade, run in this service on the encoder, parser and scorer that the settings name. A call back to the
 * gateway would need a key, and could wait in a queue that is full of this service's own callers.
 */
export async function connectEngine(resolveAlias: (name: string) => Promise<string | undefined>): Promise<Engine> {
  const { Counter } = await import('prom-client');
  const services = {
    encoder: connect(EncoderServiceDefinition, setting('SAMESAY_ENCODER_ADDRESS')),
    parser: connect(ParserServiceDefinition, setting('SAMESAY_PARSER_ADDRESS')),
    scorer: connect(ScorerServiceDefinition, setting('SAMESAY_SCORER_ADDRESS')),
  };
  const verdicts = new Counter({
    name: 'samesay_verdicts_total',
    help: 'Verdicts, by the stage that decided.',
    labelNames: ['stage'],
  });
  return createEngine(services, {
    defaultModel: setting('SAMESAY_MODEL'),
    resolveAlias,
    onVerdict: ({ stage }) => verdicts.inc({ stage: stageName(stage) }),
  });
}

export async function measurePool(pool: { runsWaiting: number }): Promise<void> {
  const { Gauge } = await import('prom-client');
  new Gauge({
    name: 'samesay_model_runs_waiting',
    help: 'Runs of a network that wait for a thread.',
    collect(): void {
      this.set(pool.runsWaiting);
    },
  });
}
