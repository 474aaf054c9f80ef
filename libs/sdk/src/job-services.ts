import { checkThreshold, pinnedOptions, type ModelPinner } from '@samesay/compare';
import { prepareMatching } from '@samesay/matcher-service';
import type { ModelCatalog } from '@samesay/model';
import { JobStore, LabelStore, type ModelStore } from '@samesay/nats';
import { CompareOptions, type JobHeader, type JobServiceDefinition, type ModelServiceDefinition } from '@samesay/proto';
import { preparePropagation } from '@samesay/regularizer-service';
import { fromTableMessage, type Handlers } from '@samesay/rpc';
import { outputFormat } from '@samesay/tables';
import { calibrationOptionsOf, chooseStart, trainOptionsOf } from '@samesay/training';
import { prepareAugmentation } from '@samesay/translator-service';
import { createJobHandlers, createModelHandlers } from '@samesay/gateway-service';

export interface JobServices {
  jobs: Handlers<JobServiceDefinition>;
  models: Handlers<ModelServiceDefinition>;
}

/** Refuses at once what would fail later, and fixes the model's version for the whole job. */
async function prepare(header: JobHeader, pin: ModelPinner): Promise<JobHeader> {
  const { score, train, calibrate, propagate, augment, dedupe, match } = header;
  for (const input of [score, train, calibrate, propagate, augment, dedupe?.data, match?.data, match?.against])
    fromTableMessage(input?.table);
  const format = (score ?? propagate ?? augment ?? dedupe ?? match)?.format;
  if (format) outputFormat({ format, input: { format: 'csv' } });
  if (calibrate) {
    calibrationOptionsOf(calibrate);
    return { calibrate: { ...calibrate, baseModel: (await pin(calibrate.baseModel)).modelHash } };
  }
  if (propagate) return { propagate: await preparePropagation(propagate, pin) };
  if (augment) return { augment: await prepareAugmentation(augment, pin) };
  if (score) {
    const options = CompareOptions.create(score.options);
    checkThreshold(options.threshold);
    return { score: { ...score, options: pinnedOptions(options, await pin(options.model)) } };
  }
  if (!train)
    return {
      dedupe: dedupe && (await prepareMatching(dedupe, pin)),
      match: match && (await prepareMatching(match, pin)),
    };
  const options = trainOptionsOf(train);
  const start = chooseStart(train.baseModel, options);
  // With no name, the gateway's own default, as for every other request.
  if ('model' in start) return { train: { ...train, baseModel: (await pin(train.baseModel)).modelHash } };
  return { train: { ...train, settingsJson: JSON.stringify({ ...JSON.parse(train.settingsJson), ...start }) } };
}

export async function createJobServices(
  { nats, registry }: ModelStore,
  catalog: ModelCatalog,
  pin: ModelPinner,
): Promise<JobServices> {
  return {
    jobs: createJobHandlers({
      jobs: await JobStore.open(nats),
      labels: await LabelStore.open(nats),
      prepare: (header) => prepare(header, pin),
    }),
    models: createModelHandlers({
      registry,
      openModel: (hash) => catalog.open(hash),
      resolveModel: async (name) => (await pin(name)).modelHash,
    }),
  };
}
