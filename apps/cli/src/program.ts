import { Command, CommanderError } from '@commander-js/extra-typings';
import { asSamesayError, hasErrorCode, onProgress, packageVersion, type ErrorKind } from '@samesay/system';
import type { Parent } from './command';
import { listenForSignals, unlessInterrupted } from './interruption';
import { applyParserFlags } from './options';
import { drawProgress, endProgress, note } from './terminal/progress';

/** By heading. A command's flags, action and output are in commands/NAME.ts. */
const COMMANDS = {
  'Compare texts and find duplicates:': {
    'compare <a> <b>': 'tell whether two texts say the same thing',
    'score <files...>': 'judge every pair in files or a folder; - is standard input',
    'dedupe <files...>': 'group the rows of files or a folder that say the same; - is standard input',
    'match <files...>': "find each row's duplicates in another file or a collection; - is standard input",
    collections: 'keep texts, and search them for duplicates',
    labels: "list, import and export people's decisions on pairs",
  },
  'Measure and train models:': {
    'eval <file>': 'measure a model against labelled pairs',
    'calibrate <file>': "fit a model's probabilities and threshold to a few hundred labels",
    'train <file>': 'train a model on labelled pairs; run it again to resume',
    models: 'manage the models of this machine or of a server',
  },
  'Get more labelled pairs:': {
    'data [corpora...]': 'fetch public corpora as plain CSV files; with no name, list them',
    'propagate <file>': 'fill in the blank labels of a file from the given ones; - is standard input',
    'augment <file>':
      'make more pairs by translation: in another language, or paraphrases in their own; - is standard input',
  },
  'Run a server:': {
    serve: 'run the gateway and its services on this machine, a process each',
    keys: "manage a gateway's API keys and rate limits",
    jobs: 'submit and follow long work',
  },
  'Get help:': { doctor: 'check what is installed and what works' },
};
const BAD_USAGE = 2;
const USERS_FAULTS: ErrorKind[] = ['invalid-input', 'too-large', 'not-found'];

/** Loads only the command that `args` name, so that none waits for the libraries of the others. */
export async function createProgram(args: string[]): Promise<Parent> {
  const program = new Command('samesay')
    .description('Tells whether two texts say the same thing.')
    .version(packageVersion())
    .showHelpAfterError('See --help. Put -- before a text that starts with a dash.')
    .hook('preAction', (_, command) => applyParserFlags(command.opts()))
    .exitOverride();
  for (const [heading, commands] of Object.entries(COMMANDS)) {
    program.commandsGroup(heading);
    for (const [usage, description] of Object.entries(commands)) program.command(usage).description(description);
  }
  // Named here so that it is listed in the last group.
  program.helpCommand(true);

  const [named] = args.flatMap((word) => program.commands.filter((command) => command.name() === word));
  if (named) {
    // The bundler takes in every file that this pattern fits, so commands/ holds nothing but commands.
    const { define } = (await import(`./commands/${named.name()}.ts`)) as { define(command: Parent): void };
    define(named);
  }
  return program;
}

function report(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : BAD_USAGE;
  // A reader such as `head` may leave early, and that is no failure.
  if (hasErrorCode(error, 'EPIPE')) return 0;
  const { kind, message } = asSamesayError(error);
  note(`samesay: ${message}`);
  if (process.env.SAMESAY_LOG_LEVEL === 'debug') console.error(error);
  return USERS_FAULTS.includes(kind) ? BAD_USAGE : 1;
}

/** Gives the exit code: 0 done, 1 failed, 2 bad usage or input. */
export async function runProgram(args: string[]): Promise<number> {
  onProgress(drawProgress);
  listenForSignals();
  let outputError: Error | undefined;
  // Exiting here would abort the process if a model's thread is in mid-run, so the command is left to unwind.
  process.stdout.on('error', (error: Error) => (outputError ??= error));
  try {
    const program = await createProgram(args);
    await program.parseAsync(args, { from: 'user' }).finally(endProgress);
    await new Promise((resolve) => process.stdout.write('', () => setImmediate(resolve)));
    return outputError ? report(outputError) : Number(process.exitCode ?? 0);
  } catch (error) {
    await unlessInterrupted();
    return report(error);
  }
}
