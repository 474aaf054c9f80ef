import type { Gateway, ModelPinner } from '@samesay/handlers-gateway';
import { withoutNats, workOn, type ServedModels } from '@samesay/jobs';
import { EncoderServiceDefinition, JobServiceDefinition, ModelServiceDefinition } from '@samesay/proto';
import { bind, connect, serviceAddress, type BoundService, type Log } from '@samesay/service';
import { createJobServices } from './job-services';
import { workOnMatching } from './matching-jobs';
import { scoreJob } from './score-job';

/** What a gateway does with NATS: it serves jobs and the registry, and works on the jobs that read files. */
export async function startJobSide(
  { store, catalog }: ServedModels,
  gateway: Gateway,
  pin: ModelPinner,
  log: Log,
): Promise<{ services: BoundService[]; stop(): Promise<void> }> {
  if (!store)
    return { services: [JobServiceDefinition, ModelServiceDefinition].map(withoutNats), stop: async () => {} };
  const { jobs, models } = await createJobServices(store, catalog, pin);
  const worker = await workOn(store.nats, 'score', scoreJob(gateway), { log });
  const encoder = connect(EncoderServiceDefinition, serviceAddress('encoder'));
  const matching = await workOnMatching(store.nats, { gateway, encoder, pin }, log);
  return {
    services: [bind(JobServiceDefinition, jobs), bind(ModelServiceDefinition, models)],
    stop: () => Promise.all([worker.stop(), matching.stop()]).then(encoder.close),
  };
}
