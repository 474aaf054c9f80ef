import { resolve } from 'node:path';
import { evaluate, type ModelComparison, type ModelScores } from '@samesay/evaluation';
import { readLabels } from '@samesay/trainer-service';
import { configure, option, under, type Command } from '../command';
import { modelFor, withGateway } from '../connections/gateway';
import { evaluateGroups, knownGroupOptions } from '../known-groups';
import {
  badUsage,
  collect,
  compareOptions,
  jsonOption,
  labelledFileOptions,
  machineOptions,
  serverOption,
  stageOptions,
  thresholdOption,
} from '../options';
import { columns, counted, figure, FIGURE_NAMES } from '../terminal/format';
import { print, warnOfFlags } from '../terminal/output';
import { note, showCount } from '../terminal/progress';
import { describeStages } from './score';

export function define(command: Command<[file: string]>): void {
  configure(command, 'labelled.csv --model en --model ./mine --report report.html', [
    option(
      '--model <name|folder>',
      'the model (default: en, or multilingual for other languages); give two to compare them',
      collect,
    ),
    option('--report <file.html>', 'write plots, intervals and the worst errors with their explanations'),
    option('--predictions <file>', "write each pair with each model's answer"),
    knownGroupOptions,
    thresholdOption,
    jsonOption,
    serverOption(),
    labelledFileOptions,
    under('For research:', [
      option('--vectors <file.jsonl>', "write each pair's sentence vectors, [CLS] vector and distance vector"),
    ]),
    stageOptions,
    machineOptions,
  ]).action(async (file, flags) => {
    const { model = [], server, report, predictions, vectors } = flags;
    if (flags.groups) {
      if (model.length > 1 || report || predictions || vectors)
        throw badUsage('--groups scores one model, and writes no files. Leave out the options that ask for more.');
      return evaluateGroups(file, { ...flags, model: model[0] });
    }
    if (flags.same === 'request') throw badUsage('--same request is scored on a file of texts. Give --groups too.');
    if (model.length > 2) throw badUsage(`--model was given ${model.length} times. Give one model, or two to compare.`);
    checkOutputs({ report, predictions, vectors });
    const labels = await readLabels(file, flags, note);
    const names = model.length > 0 ? model : [await modelFor(labels.pairs, { server })];
    const request = {
      labels,
      options: names.map((name) => compareOptions(name, flags)),
      files: { input: file, report, predictions, vectors },
      onProgress: showCount,
      onNote: note,
    };
    const { models, comparison, flagCounts } = await withGateway(flags, names, (gateway) => evaluate(gateway, request));
    flagCounts.forEach(warnOfFlags);
    print(flags, comparison ? { models, comparison } : models[0], () =>
      [...models.map(describeScores), ...(comparison ? [describeComparison(models, comparison)] : [])].join('\n\n'),
    );
  });
}

function checkOutputs(outputs: Record<string, string | undefined>): void {
  const paths = new Set<string>();
  for (const [name, path] of Object.entries(outputs)) {
    if (!path) continue;
    if (path === '-') throw badUsage(`Standard output is for the scores. Give --${name} a file.`);
    if (paths.has(resolve(path))) throw badUsage('Two outputs have one path. Give each a file of its own.');
    paths.add(resolve(path));
  }
}

function describeScores(result: ModelScores): string {
  const rows = FIGURE_NAMES.map(([key, name]) => [
    name,
    figure(result[key]),
    result.intervals[key]?.map(figure).join(' to ') ?? '',
  ]);
  const heading = `${result.model} on ${counted(result.pairs, 'pair')}, threshold ${figure(result.threshold)}`;
  return `${heading}\n${columns([['', '', '95% interval'], ...rows], '  ')}\n  ${describeStages(result.stages)}`;
}

function describeComparison([first, second]: ModelScores[], comparison: ModelComparison): string {
  const { disagreements, mcNemar, rocAucDifference: rocAuc } = comparison;
  const { tpFn, fnTp, tnFp, fpTn } = disagreements;
  const wins = `Only ${first.model} is right on ${counted(tpFn + tnFp, 'pair')}, and only ${second.model} on ${fnTp + fpTn} (McNemar's p = ${mcNemar.pValue.toPrecision(2)}).`;
  if (!rocAuc) return wins;
  return `${wins}\nROC-AUC, first minus second: ${figure(rocAuc.difference)} (${rocAuc.interval.map(figure).join(' to ')}).`;
}
