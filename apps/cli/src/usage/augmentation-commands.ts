import type { Command } from 'commander';
import type * as work from '../commands/augment';
import {
  choice,
  collect,
  command,
  share,
  withHardware,
  withOutput,
  withServer,
  withTable,
  withVerdictOptions,
} from './options';

const AUGMENT: string = 'make more pairs by translation: in another language, or paraphrases in their own';

const load = (): Promise<typeof work> => import('../commands/augment');

function withAugmentation(target: Command): Command {
  target
    .option('--to <language>', 'translate the pairs into this language, such as pt or pt-BR (default: paraphrase them)')
    .option('--from <language>', 'the language of the pairs (default: en)')
    .option(
      '--via <languages>',
      'pivots to pass through, such as de or de,fr; repeat it for more rows (default: es from English, else en)',
      collect,
    )
    .addOption(
      choice('--backend <name>', 'who translates; the last two are sent the texts (default: marian)', [
        'marian',
        'apertium',
        'google',
        'libretranslate',
      ]),
    )
    .option('--min-quality <q>', 'drop what has a lower round-trip quality, from 0 to 1', share)
    .option('--positives-only', 'use only the rows labelled as paraphrases')
    .option('--with-source', "write the file's own rows before the new ones")
    .option('--into <corpus>', "write this file's rows first, and the new ones in its columns")
    .option('--model <name|folder>', 'judges whether a paraphrase kept its meaning (default: en, or multilingual)');
  return withTable(withVerdictOptions(target), true);
}

export function addAugmentationCommands(program: Command): void {
  const example = 'augment mrpc.tsv --to pt --positives-only --into assin.csv --out balanced.csv';
  const augment = command(program, 'augment <file>', `${AUGMENT}; - is standard input`, example);
  withHardware(withServer(withOutput(augment))).option('--json', 'print the summary as JSON; the rows then need --out');
  withAugmentation(augment).action(async (file, flags) => (await load()).augment(file, flags));
}

export function addAugmentationJobs(
  submitting: (usage: string, description: string, example: string) => Command,
): void {
  const submit = submitting('augment <file>', AUGMENT, 'augment labelled.csv --via de --via fr --watch');
  withAugmentation(submit.option('--format <format>', 'of the result: csv, tsv or jsonl')).action(async (file, flags) =>
    (await load()).submitAugment(file, flags),
  );
}
