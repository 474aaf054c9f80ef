import { type Command } from 'commander';
import type * as work from '../commands/duplicates';
import { collect, command, positive, withFileFormat, withHardware, withOutput, withSense, withServer } from './options';

const DEDUPE: string = 'group the rows of a file that say the same';
const MATCH: string = "find each row's duplicates in another file";

const load = (): Promise<typeof work> => import('../commands/duplicates');

function withMatching(target: Command): Command {
  withSense(target)
    .option('--clean', 'drop HTML, greetings, signatures, quoted replies and lines repeated across the file')
    .option('--candidates <n>', 'how many nearest texts to consider for each', positive)
    .option('--restart', 'use nothing that an earlier run on these texts has kept')
    .optionsGroup('Reading the file:')
    .option('--column <column>', 'column of the text, by name or number; repeat it to join several', collect)
    .option('--within <column>', 'compare only rows that agree in this column');
  return target;
}

function withDedupe(target: Command): Command {
  target
    .option('--keep <rule>', 'the row a group keeps: first (default), last, longest, shortest, min:COLUMN, max:COLUMN')
    .option('--kept-only', 'leave out the duplicates')
    .option(
      '--sample <rows>',
      'preview the texts, the groups and the time on this many rows; writes no rows',
      positive,
    );
  return withFileFormat(
    withMatching(target).option('--id <column>', 'names a row in duplicate_of (default: id, else its number)'),
  );
}

function withMatch(target: Command, against: string): Command {
  target
    .requiredOption('--against <file>', against)
    .option('--top <n>', 'the most matches for a row (default: 5)', positive)
    .option('--unmatched-only', 'leave out the rows that have a match');
  return withFileFormat(
    withMatching(target)
      .option('--against-column <column>', 'column of the text in the other file (default: as --column)', collect)
      .option('--against-id <column>', 'names a row of the other file (default: id, else its number)'),
  );
}

export function addMatchingCommands(program: Command): void {
  const define = (usage: string, description: string, example: string): Command =>
    withHardware(
      withServer(withOutput(command(program, usage, `${description}; - is standard input`, example))),
    ).option('--json', 'print the summary as JSON; the rows then need --out');
  withDedupe(define('dedupe <file>', DEDUPE, 'dedupe tickets.csv --same request --clean --out grouped.csv')).action(
    async (file, flags) => (await load()).dedupe(file, flags),
  );
  withMatch(
    define('match <file>', `${MATCH} or a collection`, 'match test.csv --against train.csv --out leaks.csv'),
    'the file to look in, or collection:NAME',
  ).action(async (file, flags) => (await load()).match(file, flags));
}

export function addMatchingJobs(submitting: (usage: string, description: string, example: string) => Command): void {
  const define: typeof submitting = (...parts) =>
    submitting(...parts).option('--format <format>', 'of the result: csv, tsv or jsonl');
  withDedupe(define('dedupe <file>', DEDUPE, 'dedupe tickets.csv --watch')).action(async (file, flags) =>
    (await load()).submitDedupe(file, flags),
  );
  withMatch(define('match <file>', MATCH, 'match new.csv --against old.csv --watch'), 'the file to look in').action(
    async (file, flags) => (await load()).submitMatch(file, flags),
  );
}
