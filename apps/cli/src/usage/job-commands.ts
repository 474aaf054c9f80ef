import type { Command } from 'commander';
import type * as work from '../commands/jobs';
import { addPropagationJobs } from './propagation-commands';
import { addAugmentationJobs } from './augmentation-commands';
import { addMatchingJobs } from './matching-commands';
import {
  command,
  count,
  withJson,
  withModel,
  withServer,
  withTable,
  withThresholdGoal,
  withVerdictOptions,
} from './options';
import { settingNames, withTrainingOptions } from './training-commands';

const load = (): Promise<typeof work> => import('../commands/jobs');

export function addJobCommands(program: Command): void {
  const jobs = command(
    program,
    'jobs',
    'submit and follow long work',
    'jobs submit score pairs.csv --server 127.0.0.1:7450',
  );
  const define = (parent: Command, usage: string, description: string, example: string): Command =>
    withServer(
      withJson(command(parent, usage, description, `jobs ${example}`)),
      "use this gateway instead of this machine's NATS",
    );

  const submit = command(
    jobs,
    'submit',
    'queue a job, and print its id',
    'jobs submit train labelled.csv --alias support --watch',
  );
  const submitting = (usage: string, description: string, example: string): Command =>
    define(submit, usage, description, `submit ${example}`)
      .option('--watch', 'follow it until it ends')
      .option(
        '--idempotency-key <key>',
        'if the same submission was made with this key, give that job instead of another',
      );
  const score = submitting('score <file>', 'judge every pair in a file', 'score pairs.csv --watch').option(
    '--format <format>',
    'of the result: csv, tsv or jsonl',
  );
  withTable(withVerdictOptions(withModel(score)), false).action(async (file, flags) =>
    (await load()).submitScore(file, flags),
  );
  const train = withTrainingOptions(
    submitting('train <file>', 'train a model into the registry', 'train labelled.csv --alias support'),
  );
  train.action(async (file, flags) => (await load()).submitTrain(file, flags, settingNames(train)));
  const calibrate = submitting(
    'calibrate <file>',
    "fit a model's probabilities and threshold to labels, into the registry",
    'calibrate labelled.csv --min-precision 0.95 --alias strict',
  ).option('--alias <name>', 'point this alias at the result');
  withTable(withThresholdGoal(withModel(calibrate)), true).action(async (file, flags) =>
    (await load()).submitCalibrate(file, flags),
  );
  addMatchingJobs(submitting);
  addAugmentationJobs(submitting);
  addPropagationJobs(submitting);

  define(jobs, 'list', 'list the jobs, latest first', 'list --limit 5')
    .option('--limit <n>', 'show at most this many', count)
    .action(async (flags) => (await load()).list(flags));
  define(jobs, 'show <id>', 'show a job as it is now', 'show ID --json').action(async (id, flags) =>
    (await load()).show(id, flags),
  );
  define(jobs, 'watch <id>', 'follow a job until it ends; with no server, also work on it', 'watch ID').action(
    async (id, flags) => (await load()).watch(id, flags),
  );
  define(jobs, 'cancel <id>', 'cancel a queued or running job', 'cancel ID').action(async (id, flags) =>
    (await load()).cancel(id, flags),
  );
  define(jobs, 'result <id>', "get a job's result file or trained model", 'result ID --out scored.csv')
    .option(
      '--out <path>',
      "a file for rows (default: standard output), or a folder for a model (default: print the job's report)",
    )
    .action(async (id, flags) => (await load()).result(id, flags));
}
