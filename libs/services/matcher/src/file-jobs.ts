// The jobs that score, dedupe or match a file. Each hands its model work out in shards.
import { scoreTable, type Comparer, type Engine, type ModelPinner } from '@samesay/compare';
import {
  AGAINST_OPTIONS,
  dedupeTable,
  directReader,
  findInTable,
  matchTable,
  openTextTable,
  parseKeepRule,
  planMatching,
  refusePassage,
  type MatchingRun,
  type TextTable,
} from '@samesay/dedupe';
import {
  jobOutput,
  LabelStore,
  openJobTable,
  SHARD_KIND,
  together,
  workOn,
  type JobContext,
  type JobHandler,
  type Nats,
  type Worker,
} from '@samesay/nats';
import {
  CompareOptions,
  MatchingOptions,
  TextTableOptions,
  type DedupeJob,
  type MatchJob,
  type ScoreJob,
} from '@samesay/proto';
import { uploadOptions, type Log } from '@samesay/rpc';
import { queuedComparer, queuedReader, shardJob } from './shard-jobs';

export type FileKind = 'score' | 'dedupe' | 'match';
type MatchingJob = DedupeJob | MatchJob;

function scoreJob(comparer: Comparer): JobHandler<ScoreJob> {
  return async (context) => {
    const { job, signal, report, runShard } = context;
    const { table, columns, output } = await openJobTable(context);
    const options = CompareOptions.create(job.parameters.options);
    const started = performance.now();
    const onRow = (done: number, total: number): void => {
      const seconds = (performance.now() - started) / 1000;
      report({ phase: 'Scoring', done, total, secondsLeft: (seconds * (total - done)) / done });
    };
    const queued = queuedComparer(runShard, comparer, options);
    const summary = await scoreTable(queued, { table, columns, options, output, onRow }, { signal });
    return { resultPath: output.out, summary: { ...summary, notes: table.notes }, modelHash: options.model };
  };
}

/** Refuses at once what would fail later, and fixes the model's version for the whole job. */
export async function prepareMatching<Job extends MatchingJob>(job: Job, pin: ModelPinner): Promise<Job> {
  if ('keep' in job) parseKeepRule(job.keep);
  const { compare, threshold, sense } = await planMatching(job.options, pin);
  if ('keep' in job) refusePassage(sense);
  return { ...job, options: MatchingOptions.create({ ...job.options, compare: { ...compare, threshold } }) };
}

function openInput(context: JobContext, name: 'data' | 'against', given?: TextTableOptions): Promise<TextTable> {
  const { table, ...choices } = TextTableOptions.create(given);
  const names = name === 'data' ? undefined : AGAINST_OPTIONS;
  return openTextTable(context.inputPath(name), uploadOptions(table, context), choices, names);
}

async function matchingRun(
  { job, signal, report, runShard }: JobContext<MatchingJob>,
  engine: Engine,
  labels: LabelStore,
): Promise<MatchingRun> {
  const plan = await planMatching(job.parameters.options, engine.pin);
  // A further attempt keeps what the first did.
  const restart = plan.restart && job.attempts === 1;
  return {
    plan: { ...plan, restart },
    reader: queuedReader(runShard, directReader(engine)),
    pin: engine.pin,
    decisions: (await labels.current()).labels,
    signal,
    onProgress: report,
  };
}

function dedupeJob(engine: Engine, labels: LabelStore): JobHandler<DedupeJob> {
  return async (context) => {
    const { parameters } = context.job;
    const [run, output] = [await matchingRun(context, engine, labels), jobOutput(context)];
    const data = await openInput(context, 'data', parameters.data);
    const summary = await dedupeTable(data, parameters, output, run);
    const resultPath = parameters.sample > 0 ? undefined : output.out;
    const made = { resultPath, keepsInputs: parameters.withEvidence || undefined };
    return { ...made, summary: { ...summary, notes: data.table.notes }, modelHash: run.plan.compare.model };
  };
}

function matchJob(engine: Engine, labels: LabelStore): JobHandler<MatchJob> {
  return async (context) => {
    const { parameters } = context.job;
    const [run, output] = [await matchingRun(context, engine, labels), jobOutput(context)];
    const data = await openInput(context, 'data', parameters.data);
    const against = await openInput(context, 'against', parameters.against);
    const summary = await matchTable(data, findInTable(against, run), parameters, output, run);
    const notes = [...data.table.notes, ...against.table.notes];
    return { resultPath: output.out, summary: { ...summary, notes }, modelHash: run.plan.compare.model };
  };
}

/** Works on jobs of these kinds, and on the shards into which any worker has cut one of any kind. */
export async function workOnFiles(nats: Nats, kinds: FileKind[], engine: Engine, log?: Log): Promise<Worker> {
  const labels = await LabelStore.open(nats);
  const handlers = {
    score: scoreJob(engine.comparer),
    dedupe: dedupeJob(engine, labels),
    match: matchJob(engine, labels),
  };
  const workers = [await workOn(nats, SHARD_KIND, shardJob(engine.comparer, directReader(engine)), log)];
  for (const kind of kinds) workers.push(await workOn(nats, kind, handlers[kind] as JobHandler, log));
  return together(workers);
}
