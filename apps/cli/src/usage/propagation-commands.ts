import type { Command } from 'commander';
import type * as work from '../commands/propagate';
import {
  choice,
  command,
  count,
  positive,
  share,
  withHardware,
  withModel,
  withOutput,
  withServer,
  withTable,
  withVerdictOptions,
} from './options';

const PROPAGATE: string = 'fill in the blank labels of a file from the given ones';

const load = (): Promise<typeof work> => import('../commands/propagate');

function withPropagation(target: Command): Command {
  withVerdictOptions(withModel(target), 'the least probability that counts as a paraphrase (default: by --balance)')
    .option('--folds <n>', 'of the cross-validation on the given labels; 0 skips it (default: 5)', count)
    .option('--next <n>', 'how many rows to put forward for labelling (default: 20)', count)
    .option('--coordinates', "add the regulariser's two coordinates to each row")
    .option('--seed <n>', 'of the folds and the classifier', positive)
    .optionsGroup('The method, and what to change in it:')
    .addOption(choice('--method <name>', 'paper needs no model (default: features)', ['features', 'links', 'paper']))
    .option('--edges <kinds>', 'what a pair is joined to: tokens, embeddings, links, or several with commas', (text) =>
      text.split(',').map((kind) => kind.trim()),
    )
    .option('--neighbours <n>', 'the links from each pair', positive)
    .addOption(choice('--regularizer <name>', 'how labels spread', ['gfhf', 'llgc', 'gnetmine']))
    .option('--prelabelled <share>', 'the share of the given labels that the regulariser sees', share)
    .addOption(choice('--inputs <kind>', 'what the classifier reads', ['coordinates', 'odds', 'features']))
    .addOption(
      choice('--classifier <name>', 'what decides', [
        'svm',
        'naive-bayes',
        'decision-tree',
        'mlp',
        'rusboost',
        'logistic',
      ]),
    )
    .addOption(choice('--balance <way>', 'for a rare class', ['threshold', 'weights', 'none']));
  return withTable(target, true);
}

export function addPropagationCommands(program: Command): void {
  const example = 'propagate pairs.csv --model multilingual --out labelled.csv';
  const target = command(program, 'propagate <file>', `${PROPAGATE}; - is standard input`, example);
  withHardware(withServer(withOutput(target))).option('--json', 'print the summary as JSON; the rows then need --out');
  withPropagation(target).action(async (file, flags) => (await load()).propagate(file, flags));
}

export function addPropagationJobs(submitting: (usage: string, description: string, example: string) => Command): void {
  const submit = submitting('propagate <file>', PROPAGATE, 'propagate pairs.csv --watch');
  withPropagation(submit.option('--format <format>', 'of the result: csv, tsv or jsonl')).action(async (file, flags) =>
    (await load()).submitPropagate(file, flags),
  );
}
