import type { Gateway, ModelPinner } from '@samesay/handlers-gateway';
import type { Nats, Worker } from '@samesay/jobs';
import type { EncoderServiceDefinition, PropagateJob } from '@samesay/proto';
import type { Handlers, Log } from '@samesay/service';

export async function preparePropagation(job: PropagateJob, _pin: ModelPinner): Promise<PropagateJob> {
  return job;
}

export async function workOnPropagation(
  _nats: Nats,
  _services: { gateway: Gateway; encoder: Handlers<EncoderServiceDefinition>; pin: ModelPinner },
  _log?: Log,
): Promise<Worker> {
  return { stop: async () => {} };
}
