import { basename, resolve } from 'node:path';
import { findModel, type Model } from '@samesay/model';
import { withPulledModel } from '@samesay/nats';
import { ModelServiceDefinition } from '@samesay/proto';
import { homePath } from '@samesay/system';
import { calibrateModel, readLabels } from '@samesay/trainer-service';
import { describeBound, type ModelReport } from '@samesay/training';
import { choice, configure, option, type Command, type FlagsOf } from '../command';
import { modelFor, withGateway, withService } from '../connections/gateway';
import type { JobRequest } from '../connections/jobs';
import { calibrateForRequests, knownGroupOptions } from '../known-groups';
import { jsonOption, labelledFileOptions, modelOption, serverOption, share, type CommonFlags } from '../options';
import { columns, figure, FIGURE_NAMES, whole } from '../terminal/format';
import { print } from '../terminal/output';
import { endProgress, note, showBytes, showCount } from '../terminal/progress';

export const thresholdGoalOptions = [
  option('--min-precision <p>', 'choose the threshold that finds the most paraphrases at this precision', share),
  choice('--maximise <figure>', 'what the threshold is chosen for (default: accuracy)', ['accuracy', 'f1']),
  choice('--conflicts <rule>', 'for a pair that is labelled both ways (default: refuse)', ['refuse', 'drop']),
] as const;

export const calibrateOptions = [modelOption, thresholdGoalOptions, labelledFileOptions] as const;

export function define(command: Command<[file: string]>): void {
  configure(command, 'labelled.csv --min-precision 0.95 --out ./strict', [
    option('--out <folder>', 'where the model goes (default: ./MODEL-calibrated)'),
    knownGroupOptions,
    calibrateOptions,
    jsonOption,
    serverOption(),
  ]).action(async (file, flags) => {
    if (flags.groups || flags.same === 'request') {
      const { out, report } = await calibrateForRequests(file, flags);
      return printNewModel(flags, out, report, describeCalibration(report));
    }
    const labels = await readLabels(file, flags, note);
    const name = await modelFor(labels.pairs, flags);
    const { out, report } = await withGateway(flags, [name], async (gateway) => {
      const info = await gateway.info({ model: name });
      const out = flags.out ?? `${basename(resolve(info.model))}-calibrated`;
      const request = { labels, conflicts: flags.conflicts ?? 'refuse', goal: flags, out };
      const calibrate = (model: Model): Promise<ModelReport> =>
        calibrateModel({ ...request, model }, gateway, { onProgress: showCount, onNote: note });
      const report = flags.server
        ? await withServedModel(flags.server, info.modelHash, calibrate)
        : await calibrate(await findModel(name));
      return { out, report };
    });
    printNewModel(flags, out, report, describeCalibration(report));
  });
}

function withServedModel<T>(server: string, hash: string, work: (model: Model) => Promise<T>): Promise<T> {
  const transfer = { ...showBytes('Downloading the model'), scratch: homePath('downloads', 'model-') };
  return withService(ModelServiceDefinition, server, (registry) =>
    withPulledModel(registry, hash, transfer, (model) => {
      endProgress();
      return work(model);
    }),
  );
}

export function calibrateJob(flags: FlagsOf<typeof calibrateOptions> & { alias?: string }): JobRequest {
  const { minPrecision, maximise, conflicts, alias } = flags;
  const settingsJson = JSON.stringify({ minPrecision, maximise, conflicts });
  return { header: ({ model, table }) => ({ calibrate: { table, baseModel: model, alias, settingsJson } }) };
}

export function printNewModel(flags: CommonFlags, folder: string, report: ModelReport, description: string): void {
  const advice =
    report.validation?.isRecommended === false
      ? 'These labels do not show it to be better, so keep the model that you have.'
      : `Use it with --model ${folder}`;
  print(flags, { folder, ...report }, () => `${description}\nWrote ${folder}. ${advice}`);
}

export function describeCalibration({ before, after, threshold, validation }: ModelReport, pairs = 'pairs'): string {
  const rows = FIGURE_NAMES.map(([key, name]) => [name, figure(before[key]), figure(after[key])]);
  return [
    `On ${whole(after.pairs)} ${pairs}, ${validation ? 'each judged by a fit that left it out' : 'which also set the calibration'}:`,
    columns([['', 'before', 'after'], ...rows], '  '),
    `Threshold ${figure(threshold)}.`,
    ...(validation ? [describeBound(validation.after, validation.minPrecision)] : []),
  ].join('\n');
}
