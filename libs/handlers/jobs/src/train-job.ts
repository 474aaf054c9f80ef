import { join } from 'node:path';
import { SamesayError } from '@samesay/errors';
import {
  parseTrainOptions,
  readLabels,
  trainModel,
  type Start,
  type TrainOptions,
  type Workshop,
} from '@samesay/handlers-trainer';
import type { JobHandler, ModelRegistry } from '@samesay/jobs';
import { pinHubBackbone, type ModelCatalog } from '@samesay/models';
import type { TrainJob } from '@samesay/proto';
import { fromTableMessage } from './table-options';

export interface TrainJobParts {
  catalog: ModelCatalog;
  registry: ModelRegistry;
  parser: Workshop['parser'];
}

// A job's summary has a size limit, and a long search makes thousands.
const NOTES_KEPT: number = 100;

export function trainOptionsOf({ settingsJson }: TrainJob): TrainOptions {
  let given: unknown;
  try {
    given = JSON.parse(settingsJson || '{}');
  } catch {
    throw new SamesayError(
      'invalid-input',
      'settings_json is not JSON. Give an object such as {"epochs": 2}, or nothing.',
    );
  }
  return parseTrainOptions(given);
}

export function trainJob({ catalog, registry, parser }: TrainJobParts): JobHandler<TrainJob> {
  return async ({ job, signal, folder, inputPath, report }) => {
    const { table, baseModel, alias } = job.parameters;
    const options = trainOptionsOf(job.parameters);
    const notes: string[] = [];
    const workshop = { parser, signal, onProgress: report, onNote: (note: string) => void notes.push(note) };
    const reading = fromTableMessage(table);
    const labels = await readLabels(inputPath('data'), reading, workshop.onNote);
    const dev = job.inputs.includes('dev')
      ? await readLabels(inputPath('dev'), { ...reading, name: 'the dev file' }, workshop.onNote)
      : undefined;
    // By its name on the hub only: a request must not reach into this machine's folders.
    const start = async (): Promise<Start> =>
      options.backbone
        ? { backbone: await pinHubBackbone(options.backbone) }
        : { model: await catalog.open(baseModel) };

    const out = join(folder, 'model');
    const summary = await trainModel(
      { labels, dev, start, options, name: alias || job.id, out, workFolder: join(folder, 'work') },
      workshop,
    );
    const modelHash = await registry.put(out);
    signal.throwIfAborted();
    if (alias) await registry.setAlias(alias, modelHash);
    return { modelHash, summary: { ...summary, notes: notes.slice(-NOTES_KEPT) } };
  };
}
