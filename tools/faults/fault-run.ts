import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { seededRandom } from '@samesay/math';
import { backbonesOf, locateModel, obtainBackbone, readModel } from '@samesay/model';
import { connectNats, sweep } from '@samesay/nats';
import { messageOf } from '@samesay/system';
import { writeTinyModel } from '@samesay/testing/tiny-model';
import { obtainTensorflow } from '@samesay/training';
import { deploy, type Deployment } from './deployment';
import { runDisturbed, type Disturbance, type Plan } from './disturbed-run';
import { outcomeOf, persist, runTask } from './job-runs';
import { startCoreNlp, startTranslationStandIn } from './outside';
import type { Target } from './target';
import { JOB_KINDS, TESTED_MODEL, type Task } from './workload';
import { Writer } from './writer';

export interface FaultOptions extends Plan {
  /** A name or a folder. By default a tiny one, which takes every stage but leaves the CPU to the restarts. */
  model?: string;
  /** Keeps the logs and data of a run that found nothing wrong, too. */
  keepsFolder?: boolean;
}

export interface FaultReport extends Omit<Disturbance, 'ended'> {
  jobs: Record<string, { accepted: number; attempts: number; identical: number }>;
  writes: Writer['counts'];
  problems: string[];
}

type Outcomes = Map<Task, string>;

const SETTLING_TRIES: number = 60;

/** Once the workers have cleared up and leftovers are swept, NATS holds a record for each job and its result, and no more. */
async function leftovers({ natsAddress }: Deployment, tasks: Task[]): Promise<string[]> {
  const nats = await connectNats({ address: natsAddress });
  const count = async (stream: string, subject: string): Promise<number> =>
    Object.keys(await nats.countBySubject(stream, subject)).length;
  try {
    for (let tries = 0; tries < SETTLING_TRIES && (await count('samesay-queue', '>')) > 0; tries++) await sleep(500);
    await sweep(nats, { leftoverMs: 0, folders: [] });
    const counts = {
      'queue subjects': [await count('samesay-queue', '>'), 0],
      'job records': [await count('KV_samesay-jobs', '>'), tasks.length],
      'job files': [
        await count('OBJ_samesay-job-files', '$O.*.C.*'),
        tasks.filter(({ kind }) => kind !== 'train').length,
      ],
    };
    return Object.entries(counts).flatMap(([what, [found, due]]) =>
      found === due ? [] : `NATS holds ${found} ${what}, not ${due}.`,
    );
  } finally {
    await nats.close();
  }
}

async function disturb(
  deployment: Deployment,
  coreNlp: Target,
  plan: Plan,
): Promise<FaultReport & { outcomes: Outcomes }> {
  const writer = new Writer(deployment, seededRandom(plan.seed, 1));
  await writer.open();
  const { ended, ...kills } = await runDisturbed(deployment, [...deployment.targets, coreNlp], writer, plan);
  const problems = await persist(() => writer.losses());
  // A write that NATS has lost could live on in the memory of the matcher or the gateway.
  const holders = deployment.targets.filter(({ name }) => name === 'matcher' || name === 'gateway');
  await Promise.all(holders.map((target) => target.killAndRestart(0)));
  problems.push(...(await persist(() => writer.losses())));
  problems.push(
    ...(await leftovers(
      deployment,
      ended.map(({ task }) => task),
    )),
  );
  for (const { name, crashes } of deployment.targets)
    if (crashes > 0) problems.push(`The ${name} crashed ${crashes} times.`);

  const jobs = Object.fromEntries(JOB_KINDS.map((kind) => [kind, { accepted: 0, attempts: 0, identical: 0 }]));
  const outcomes: Outcomes = new Map();
  for (const { task, job } of ended) {
    jobs[task.kind].accepted++;
    jobs[task.kind].attempts += job.attempts;
    await persist(() => outcomeOf(deployment, task, job)).then(
      (outcome) => outcomes.set(task, outcome),
      (error: unknown) => problems.push(messageOf(error)),
    );
  }
  return { ...kills, jobs, writes: writer.counts, problems, outcomes };
}

/** Runs the same jobs again, and notes in the report which came out the same. Those that did not are kept in `folder`. */
async function compare(deployment: Deployment, outcomes: Outcomes, report: FaultReport, folder: string): Promise<void> {
  const check = async ([task, disturbed]: [Task, string]): Promise<unknown> => {
    const undisturbed = await outcomeOf(deployment, task, await runTask(deployment, task));
    if (undisturbed.trim().split('\n').length < 2 && task.kind !== 'train')
      return report.problems.push(`${task.name} has no rows.`);
    if (undisturbed === disturbed) return report.jobs[task.kind].identical++;
    for (const [name, text] of Object.entries({ disturbed, undisturbed }))
      await writeFile(join(folder, `${task.name}.${name}`), text);
    return report.problems.push(`${task.name} differs from its undisturbed run.`);
  };
  await Promise.all(
    JOB_KINDS.map(async (kind) => {
      for (const entry of outcomes) if (entry[0].kind === kind) await check(entry);
    }),
  );
}

export async function runFaults(options: FaultOptions): Promise<FaultReport> {
  const folder = await mkdtemp(join(tmpdir(), 'samesay-faults-'));
  const model = await (options.model ? locateModel(options.model).then(readModel) : writeTinyModel(folder));
  // Before any kill, which would cut a download short again and again.
  for (const backbone of backbonesOf(model.manifest)) await obtainBackbone(backbone);
  await obtainTensorflow();
  options.onEvent(`Logs and data are in ${folder}`);
  const [coreNlp, translation] = [await startCoreNlp(), await startTranslationStandIn()];
  const settings = {
    // A job on a large model may get no further between two kills of its worker, which each round of ten brings.
    SAMESAY_JOB_ATTEMPTS: String(10 + Math.floor(options.kills / 10)),
    SAMESAY_MODEL: TESTED_MODEL,
    SAMESAY_MODEL_FOLDERS: JSON.stringify({ [TESTED_MODEL]: model.folder }),
    SAMESAY_CORENLP_ADDRESS: coreNlp.url,
    SAMESAY_LIBRETRANSLATE_URL: translation.url,
  };
  async function deployed<Result>(name: string, work: (deployment: Deployment) => Promise<Result>): Promise<Result> {
    options.onEvent(`Starting the ${name} run`);
    const deployment = await deploy(join(folder, name), settings);
    return work(deployment).finally(deployment.stop);
  }
  try {
    const { outcomes, ...report } = await deployed('disturbed', (deployment) => disturb(deployment, coreNlp, options));
    await deployed('undisturbed', (deployment) => compare(deployment, outcomes, report, folder));
    if (report.problems.length === 0 && !options.keepsFolder) await rm(folder, { recursive: true, force: true });
    return report;
  } finally {
    await Promise.all([coreNlp.close(), translation.close()]);
  }
}
