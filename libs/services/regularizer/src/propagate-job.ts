import type { Engine, ModelPinner } from '@samesay/compare';
import { openJobTable, workOn, type JobHandler, type Nats, type Worker } from '@samesay/nats';
import { PropagateOptions, type PropagateJob } from '@samesay/proto';
import type { Log } from '@samesay/rpc';
import { checkRoom, pairFields } from '@samesay/tables';
import { propagateTable } from './propagate-table';
import { pinOptions } from './propagation-plan';
import { createRegularizerHandlers } from './regularizer-handlers';

/** Refuses at once what would fail later, and fixes the model's version for the whole job. */
export async function preparePropagation(job: PropagateJob, pin: ModelPinner): Promise<PropagateJob> {
  return { ...job, options: await pinOptions(job.options, pin) };
}

function propagateJob(engine: Engine): JobHandler<PropagateJob> {
  const regularizer = createRegularizerHandlers(engine);
  return async (context) => {
    const { job, signal, report } = context;
    const { table, columns, output } = await openJobTable(context);
    await checkRoom(
      table,
      Object.values(await pairFields(table, columns)).map(({ column }) => column),
    );
    const options = PropagateOptions.create(job.parameters.options);
    const summary = await propagateTable(regularizer, { table, columns, options, output, signal, onProgress: report });
    const modelHash = summary.modelHash || undefined;
    return { resultPath: output.out, summary: { ...summary, notes: table.notes }, modelHash };
  };
}

export function workOnPropagation(nats: Nats, engine: Engine, log?: Log): Promise<Worker> {
  return workOn(nats, 'propagate', propagateJob(engine), log);
}
