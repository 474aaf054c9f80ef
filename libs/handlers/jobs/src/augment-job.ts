import type { Gateway, ModelPinner } from '@samesay/handlers-gateway';
import type { Nats, Worker } from '@samesay/jobs';
import type { EncoderServiceDefinition, AugmentJob } from '@samesay/proto';
import type { Handlers, Log } from '@samesay/service';

export async function prepareAugmentation(job: AugmentJob, _pin: ModelPinner): Promise<AugmentJob> {
  return job;
}

export async function workOnAugmentation(
  _nats: Nats,
  _services: { gateway: Gateway; encoder: Handlers<EncoderServiceDefinition>; pin: ModelPinner },
  _log?: Log,
): Promise<Worker> {
  return { stop: async () => {} };
}
