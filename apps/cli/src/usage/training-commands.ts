import type { Command } from 'commander';
import {
  choice,
  collect,
  command,
  count,
  number,
  share,
  withJson,
  withModel,
  withParser,
  withServer,
  withTable,
  withThresholdGoal,
} from './options';

const SETTINGS_GROUP: string = 'Training:';

export function withTrainingOptions(target: Command): Command {
  target
    .option(
      '--model <name|folder>',
      "the model to start from, such as multilingual (default: en, or the server's default)",
    )
    .option('--backbone <name|folder>', 'start instead from this BERT, RoBERTa or XLM-RoBERTa backbone')
    .option('--dev <file>', 'your own dev split (default: held out from the file)')
    .option('--alias <name>', 'on a server, point this alias at the result')
    .optionsGroup(SETTINGS_GROUP)
    .addOption(
      choice('--preset <name>', "paper: the LSSE paper's network and settings, on BERT-base", ['default', 'paper']),
    )
    .addOption(
      choice('--method <method>', 'train low-rank adapters, or every weight (default: adapters)', ['adapters', 'full']),
    )
    .option('--rank <n>', 'of new adapters (default: 16)', count)
    .option('--epochs <n>', 'passes over the data (default: 2)', count)
    .option('--batch-size <n>', 'pairs in a step (default: 16)', count)
    .option('--learning-rate <rate>', 'of the backbone (default: 4e-4 for adapters, 3e-5 in full)', number)
    .option('--head-learning-rate <rate>', 'of the heads (default: 3e-4)', number)
    .option('--warmup <share>', 'of the steps, over which the rate rises (default: 0.1)', share)
    .option('--dropout <share>', '(default: 0.1)', share)
    .addOption(
      choice('--class-weights <kind>', 'balanced gives both classes the same total weight (default: none)', [
        'none',
        'balanced',
      ]),
    )
    .option('--dev-share <share>', 'of the pairs, held out as dev; at most 2,000 (default: 0.1)', share)
    .option('--seed <n>', '(default: 1)', count)
    .addOption(
      choice('--matmul <kind>', 'auto takes bf16 on a CPU that has it (default: auto)', ['auto', 'fp32', 'bf16']),
    )
    .option('--checkpoint-seconds <s>', 'between the checkpoints that a killed run resumes from (default: 120)', number)
    .option('--language <tag>', "of the pairs, such as pt (default: the base model's)")
    .addOption(
      choice(
        '--parser <kind>',
        'whose trees to train on (default: conllu with --conllu or --udpipe; else corenlp for English)',
        ['corenlp', 'conllu'],
      ),
    )
    .option(
      '--wide-layers <n>',
      "after n layers, read only the words near the texts' differences; 0 reads all (default: the base model's)",
      count,
    )
    .option('--layers <1-6>', 'of the R-GCN (default: 2)', count)
    .option('--rgcn-width <n>', 'of the R-GCN (default: 128)', count)
    .option('--bases <n>', 'shared by the relations; 0 gives each a full matrix and a vector gate (default: 4)', count)
    .option(
      '--without <parts>',
      'leave out any of position, sentential, rgcn, tokens, with commas between; or none',
      (text) => (text === 'none' ? [] : text.split(',')),
    )
    .option('--folds <k>', 'cross-validate first, on k folds', count)
    .option(
      '--search <setting=values>',
      'cross-validate each value, as in layers=1,2,4, and train with the best; repeatable',
      collect,
    );
  return withTable(withThresholdGoal(target), true);
}

/** The names of the options that go to the trainer as they are. */
export function settingNames(target: Command): string[] {
  const settings = target.options.filter((option) => option.helpGroupHeading === SETTINGS_GROUP);
  return ['backbone', ...settings.map((option) => option.attributeName())];
}

export function addTrainingCommands(program: Command): void {
  const train = command(
    program,
    'train <file>',
    'train a model on labelled pairs; run it again to resume',
    'train labelled.csv --out ./support-model',
  ).requiredOption('--out <folder>', 'where the model goes');
  withTrainingOptions(
    withServer(withParser(withJson(train)), 'train as a job on this gateway, and download the model'),
  ).action(async (file, flags) => (await import('../commands/train')).train(file, flags, settingNames(train)));

  const calibrate = command(
    program,
    'calibrate <file>',
    "fit a model's probabilities and threshold to a few hundred labels",
    'calibrate labelled.csv --min-precision 0.95 --out ./strict',
  ).option('--out <folder>', 'where the model goes (default: ./MODEL-calibrated)');
  withTable(withThresholdGoal(withServer(withModel(withJson(calibrate)))), true).action(async (file, flags) =>
    (await import('../commands/calibrate')).calibrate(file, flags),
  );
}
