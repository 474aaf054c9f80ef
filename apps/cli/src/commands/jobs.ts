import { pullModelToFolder } from '@samesay/nats';
import { openDestination, OUTPUT_FORMATS } from '@samesay/tables';
import { configure, option, subcommands, type Command, type FlagsOf, type Parent } from '../command';
import { followJob, jobData, saveRows, submitJob, withJobs, type JobData, type JobRequest } from '../connections/jobs';
import { count, jsonOption, natsOrServerOption, type CommonFlags } from '../options';
import { columns, timestamp, whole } from '../terminal/format';
import { print } from '../terminal/output';
import { endProgress, note, showBytes } from '../terminal/progress';
import { augmentJob, augmentOptions, describeAugmentation } from './augment';
import { calibrateJob, calibrateOptions, describeCalibration } from './calibrate';
import { dedupeJob, dedupeOptions, describeDedupe } from './dedupe';
import { describeMatch, matchJob, matchOptions } from './match';
import { describePropagation, propagateJob, propagateOptions } from './propagate';
import { describeScoring, scoreJob, scoreOptions } from './score';
import { describeTraining, trainJob, trainOptions } from './train';

const SUMMARIES: Record<string, (summary: never) => string> = {
  score: describeScoring,
  train: describeTraining,
  calibrate: describeCalibration,
  augment: describeAugmentation,
  propagate: describePropagation,
  dedupe: describeDedupe,
  match: describeMatch,
};

const submitOptions = [
  option('--watch', 'follow it until it ends'),
  option('--idempotency-key <key>', 'if the same submission was made with this key, give that job instead of another'),
  jsonOption,
  natsOrServerOption,
] as const;

export function define(command: Command): void {
  configure(command, 'submit score pairs.csv --server 127.0.0.1:7450');
  const submitCommand = command.command('submit').description('queue a job, and print its id');
  defineSubmit(configure(submitCommand, 'train labelled.csv --alias support --watch'));
  const add = subcommands(command, [jsonOption, natsOrServerOption]);

  add('list', 'list the jobs, latest first', '--limit 5', [
    option('--limit <n>', 'show at most this many', count),
  ]).action(async (flags) => {
    const listing = await withJobs(flags, ({ jobs }) => jobs.listJobs({ limit: flags.limit ?? 0 }));
    const jobs = listing.jobs.map(jobData);
    const rows = jobs.map((job) => [job.id, job.kind, job.state, timestamp(job.createTime), describeProgress(job)]);
    print(flags, jobs, () =>
      rows.length > 0 ? columns([['id', 'kind', 'state', 'submitted', 'progress'], ...rows]) : 'There are no jobs.',
    );
  });

  add('show <id>', 'show a job as it is now', 'ID --json').action(async (id, flags) => {
    const { job } = await withJobs(flags, ({ jobs }) => jobs.getJob({ id }));
    printJob(flags, jobData(job));
  });

  add('watch <id>', 'follow a job until it ends; with no server, also work on it', 'ID').action(async (id, flags) => {
    printJob(flags, await withJobs(flags, (client) => followJob(client, id)));
  });

  add('cancel <id>', 'cancel a queued or running job', 'ID').action(async (id, flags) => {
    const { job } = await withJobs(flags, ({ jobs }) => jobs.cancelJob({ id }));
    printJob(flags, jobData(job));
  });

  add('result <id>', "get a job's result file or trained model", 'ID --out scored.csv', [
    option(
      '--out <path>',
      "a file for rows (default: standard output), or a folder for a model (default: print the job's report)",
    ),
  ]).action(async (id, flags) => {
    await withJobs(flags, async (client) => {
      const job = jobData((await client.jobs.getJob({ id })).job);
      if (job.state === 'succeeded' && ['train', 'calibrate'].includes(job.kind)) {
        const progress = showBytes('Downloading the model');
        if (flags.out)
          await pullModelToFolder(client.models, job.modelHash ?? '', flags.out, progress).finally(endProgress);
        return printJob(flags, job);
      }
      const destination = await openDestination(flags.out, []);
      await saveRows(client, { id }, destination).finally(destination.abort);
    });
  });
}

function defineSubmit(command: Parent): void {
  const add = subcommands(command, submitOptions);
  const formatOption = option('--format <format>', `of the result: ${OUTPUT_FORMATS.join(', ')}`);

  add('score <files...>', 'judge every pair in a file', 'pairs.csv --watch', [formatOption, scoreOptions]).action(
    (files, flags) => submit(files, flags, scoreJob(flags)),
  );

  add('dedupe <files...>', 'group the rows of a file that say the same', 'tickets.csv --watch', [
    formatOption,
    dedupeOptions,
  ]).action((files, flags) => submit(files, flags, dedupeJob(flags)));

  add('match <files...>', "find each row's duplicates in another file", 'new.csv --against old.csv --watch', [
    option('--against <file>', 'the file to look in').makeOptionMandatory(),
    formatOption,
    matchOptions,
  ]).action((files, flags) => submit(files, flags, matchJob(flags)));

  add(
    'calibrate <file>',
    "fit a model's probabilities and threshold to labels, into the registry",
    'labelled.csv --min-precision 0.95 --alias strict',
    [option('--alias <name>', 'point this alias at the result'), calibrateOptions],
  ).action((file, flags) => submit(file, flags, calibrateJob(flags)));

  add('train <file>', 'train a model into the registry', 'labelled.csv --alias support', trainOptions).action(
    (file, flags) => submit(file, flags, trainJob(flags)),
  );

  add('propagate <file>', 'fill in the blank labels of a file from the given ones', 'pairs.csv --watch', [
    formatOption,
    propagateOptions,
  ]).action((file, flags) => submit(file, flags, propagateJob(flags)));

  add(
    'augment <file>',
    'make more pairs by translation: in another language, or paraphrases in their own',
    'labelled.csv --via de --via fr --watch',
    [formatOption, augmentOptions],
  ).action((file, flags) => submit(file, flags, augmentJob(flags)));
}

async function submit(
  files: string | string[],
  flags: FlagsOf<typeof submitOptions>,
  request: JobRequest,
): Promise<void> {
  await withJobs(flags, async (client) => {
    const job = await submitJob(client, files, flags, request);
    if (flags.watch) return printJob(flags, await followJob(client, job.id));
    if (!flags.server) note(`Queued. It runs under "samesay serve", or under "samesay jobs watch ${job.id}".`);
    print(flags, job, () => job.id);
  });
}

function describeProgress({ state, progress }: JobData): string {
  if (state !== 'running' || !progress) return '';
  return `${progress.phase} ${whole(progress.done)}${progress.total ? ` of ${whole(progress.total)}` : ''}`;
}

function printJob(flags: CommonFlags, job: JobData): void {
  const lines = [`Job ${job.id} (${job.kind}): ${job.state}. ${describeProgress(job)}`.trim()];
  if (job.error) lines.push(job.error);
  if (job.retryReason) lines.push(`It will be tried again. ${job.retryReason}`);
  if (job.summary) lines.push((SUMMARIES[job.kind] ?? JSON.stringify)(job.summary as never));
  if (job.modelHash) lines.push(`Model ${job.modelHash}`);
  print(flags, job, () => lines.join('\n'));
}
