import { embeddedParser, openEmbedded } from '@samesay/client';
import {
  calibrateJob,
  createJobServices,
  scoreJob,
  trainJob,
  workOnAugmentation,
  workOnMatching,
  workOnPropagation,
  type JobServices,
} from '@samesay/handlers-jobs';
import { openServedModels, workOn, type JobHandler, type Worker } from '@samesay/jobs';
import { locateModel } from '@samesay/models';
import { JobServiceDefinition, ModelServiceDefinition } from '@samesay/proto';
import type { CommonFlags } from '../flags';
import { closingAfter } from '../interruption';
import { endProgress } from '../terminal/progress';
import { withService } from './gateway';

export interface JobDesk extends JobServices {
  /** The name by which a worker will find a model that the user named. */
  offer(model: string | undefined): Promise<string>;
  /** With no server, there may be no other worker: this process then works on the kind until it ends. */
  lendAHand(kind: string): Promise<void>;
}

async function withLocalDesk<T>(work: (desk: JobDesk) => Promise<T>): Promise<T> {
  const { catalog, store, resolveAlias } = await openServedModels(true);
  if (!store) throw new Error('NATS was asked for.');
  const { nats, registry } = store;
  const parser = embeddedParser();
  const embedded = openEmbedded(catalog, { parser, resolveAlias });
  const workers: Worker[] = [];
  const open = async (): Promise<JobDesk> => ({
    ...(await createJobServices(store, catalog, embedded.pin)),
    async offer(model = '') {
      const folder = model && !(await resolveAlias(model)) && (await locateModel(model).catch(() => undefined));
      return folder ? registry.put(folder) : model;
    },
    async lendAHand(kind) {
      if (kind === 'dedupe' || kind === 'match') return void workers.push(await workOnMatching(nats, embedded));
      if (kind === 'propagate') return void workers.push(await workOnPropagation(nats, embedded));
      if (kind === 'augment') return void workers.push(await workOnAugmentation(nats, embedded));
      const trainer = { catalog, registry, parser };
      const handler =
        { train: trainJob(trainer), calibrate: calibrateJob(trainer) }[kind] ?? scoreJob(embedded.gateway);
      workers.push(await workOn(nats, kind, handler as JobHandler));
    },
  });
  // On Ctrl-C too, so that a running job is handed back at once and no nats-server is left.
  return closingAfter(
    () => open().then(work),
    async () => {
      endProgress();
      for (const worker of workers) await worker.stop();
      await Promise.all([embedded.close(), parser.close(), nats.stop()]);
    },
  );
}

/** Runs the work on the gateway at --server, or else on this machine's own NATS. */
export function withJobDesk<T>({ server }: CommonFlags, work: (desk: JobDesk) => Promise<T>): Promise<T> {
  if (!server) return withLocalDesk(work);
  return withService(JobServiceDefinition, server, (jobs) =>
    withService(ModelServiceDefinition, server, (models) =>
      work({ jobs, models, offer: async (model = '') => model, lendAHand: async () => {} }),
    ),
  );
}
