import { join } from 'node:path';
import { calibrateRequest, startRun } from '@samesay/dedupe';
import { pinHubBackbone, type ModelCatalog } from '@samesay/model';
import type { JobContext, JobHandler, ModelRegistry } from '@samesay/nats';
import { MatchingOptions, type CalibrateJob, type TrainJob } from '@samesay/proto';
import { uploadOptions } from '@samesay/rpc';
import { calibrationOptionsOf, trainOptionsOf, type Start, type ModelReport } from '@samesay/training';
import { calibrateModel } from './calibration';
import { type Reporter, type TrainerDependencies, readLabels, type Labels } from './inputs';
import { trainModel } from './train-model';

interface TrainerParts extends Omit<TrainerDependencies, keyof Reporter> {
  catalog: ModelCatalog;
  registry: ModelRegistry;
}

interface ModelRequest {
  labels: Labels;
  /** Of the model to be made, and of `out`. */
  name: string;
  out: string;
}

// A job's summary has a size limit, and a long search makes thousands.
const NOTES_KEPT = 100;

/** A job that makes a model from labels. The model goes in the registry, under the job's alias if it has one. */
function modelJob<Job extends TrainJob | CalibrateJob>(
  registry: ModelRegistry,
  make: (context: JobContext<Job>, request: ModelRequest, reporter: Reporter) => Promise<ModelReport>,
): JobHandler<Job> {
  return async (context) => {
    const { job, signal, folder, inputPath, report } = context;
    const { table, alias } = job.parameters;
    const notes: string[] = [];
    const reporter = { signal, onProgress: report, onNote: (note: string) => void notes.push(note) };
    const labels = await readLabels(inputPath('data'), uploadOptions(table, context), reporter.onNote);
    const name = alias || job.id;
    const out = join(folder, 'made', name);
    const summary = await make(context, { labels, name, out }, reporter);
    const modelHash = await registry.put(out);
    signal.throwIfAborted();
    if (alias) await registry.aliases.set(alias, modelHash);
    return { modelHash, summary: { ...summary, notes: notes.slice(-NOTES_KEPT) } };
  };
}

export function trainJob({ catalog, registry, parser, openComparer }: TrainerParts): JobHandler<TrainJob> {
  return modelJob(registry, async ({ job, signal, folder, inputPath }, request, reporter) => {
    const options = trainOptionsOf(job.parameters);
    const devTable = { ...uploadOptions(job.parameters.table, { folder, signal }), name: 'the dev file' };
    const dev = job.inputs.includes('dev') ? await readLabels(inputPath('dev'), devTable, reporter.onNote) : undefined;
    // By its name on the hub only: a request must not reach into this machine's folders.
    const start = async (): Promise<Start> =>
      options.backbone
        ? { backbone: await pinHubBackbone(options.backbone) }
        : { model: await catalog.open(job.parameters.baseModel) };
    const workFolder = join(folder, 'work');
    return trainModel({ ...request, dev, start, options, workFolder }, { ...reporter, parser, openComparer });
  });
}

export function calibrateJob({ catalog, registry, parser, openComparer }: TrainerParts): JobHandler<CalibrateJob> {
  return modelJob(registry, async ({ job }, { labels, out }, reporter) => {
    const { conflicts, same, ...goal } = calibrationOptionsOf(job.parameters);
    const model = await catalog.open(job.parameters.baseModel);
    const { close, ...engine } = openComparer(catalog, { parser });
    const forRequests = async (): Promise<ModelReport> => {
      const run = await startRun(MatchingOptions.create({ same, compare: { model: model.hash } }), engine, reporter);
      return calibrateRequest({ model, name: labels.name, labels: labels.pairs, goal, out }, run);
    };
    const request = { model, labels, conflicts, goal, out };
    return (same === 'request' ? forRequests() : calibrateModel(request, engine.comparer, reporter)).finally(close);
  });
}
