import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { readdir, rm, stat, utimes } from 'node:fs/promises';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { SamesayError, messageOf, buildOnce, homePath, packagePath, withStep } from '@samesay/system';
import { obtainBackbone } from './backbones';
import type { GraphRecipe } from './graphs';
import { damagedModel } from './manifest';
import { readModel, type Model } from './model-folder';
import type { Precision } from './onnx/linear';

/** Raise it when the same model must give a different graph. */
const GRAPH_FORMAT = 5;
const GRAPH_FILE = 'graph.onnx';
const KEPT_GRAPHS = 24;

async function recipeFor(kind: GraphRecipe['kind'], model: Model, precision: Precision): Promise<GraphRecipe> {
  const { sentenceEncoder, pair, large } = model.manifest;
  if (kind === 'nearest') return { kind };
  if (kind === 'sentence') return { kind, precision, backbone: await obtainBackbone(sentenceEncoder) };
  if (kind === 'large') {
    if (!large) throw new Error('The model has no large stage.');
    return { kind, precision, answers: large.answers, backbone: await obtainBackbone(large.backbone) };
  }
  if (!pair)
    throw new SamesayError(
      'invalid-input',
      'The model has no pair encoder: it judges by sentence vectors alone. Use Embed.',
    );
  // The folder may have been trained over since it was opened.
  if ((await readModel(model.folder)).manifest.pair?.weightsSha256 !== pair.weightsSha256) {
    throw damagedModel(`in ${model.folder}`, 'it changed while in use');
  }
  const { weightsPath } = model;
  if (kind !== 'syntax')
    return { kind, precision, weightsPath, pruning: pair.focus, backbone: await obtainBackbone(pair.backbone) };
  if (!pair.syntax) throw new Error('The model has no syntax head.');
  return { kind, syntax: pair.syntax, weightsPath };
}

/** All of a model that its graph of this kind depends on. */
function sourceOf(kind: GraphRecipe['kind'], { manifest: { sentenceEncoder, pair, large } }: Model): unknown[] {
  if (kind === 'nearest') return [];
  if (kind === 'sentence') return [sentenceEncoder.sha256];
  if (kind === 'large') return [large?.backbone.sha256, large?.answers];
  return [pair?.backbone.sha256, pair?.weightsSha256, pair?.focus, pair?.syntax];
}

async function dropLeastUsed(): Promise<void> {
  const folders = (await readdir(homePath('graphs')))
    .filter((name) => /^\w+-[0-9a-f]+$/.test(name))
    .map((name) => homePath('graphs', name));
  const lastUses = await Promise.all(folders.map(async (folder) => ({ folder, time: (await stat(folder)).mtimeMs })));
  for (const { folder } of lastUses.sort((x, y) => y.time - x.time).slice(KEPT_GRAPHS))
    await rm(folder, { recursive: true, force: true });
}

/** One of a model's ONNX graphs, written on first use and then kept. Models that share weights share it. */
export class CachedGraph {
  private readonly folder: string;
  private writing?: Promise<void>;

  constructor(
    private readonly kind: GraphRecipe['kind'],
    private readonly model: Model,
    private readonly precision: Precision = 'fp32',
  ) {
    const key = createHash('sha256').update(JSON.stringify([GRAPH_FORMAT, precision, sourceOf(kind, model)]));
    this.folder = homePath('graphs', `${kind}-${key.digest('hex').slice(0, 32)}`);
    // Marks it as used. The cache may be read-only, or not hold it yet.
    utimes(this.folder, new Date(), new Date()).catch(() => {});
  }

  async path(): Promise<string> {
    // Checked at each use, since another process may have dropped it.
    if (!existsSync(this.folder)) await (this.writing ??= this.write().finally(() => (this.writing = undefined)));
    return join(this.folder, GRAPH_FILE);
  }

  private async write(): Promise<void> {
    const recipe = await recipeFor(this.kind, this.model, this.precision);
    await buildOnce(this.folder, (folder) =>
      withStep(`Preparing the ${this.kind} graph`, async () => {
        const workerData = { path: join(folder, GRAPH_FILE), recipe };
        const worker = new Worker(packagePath('dist', 'graph-worker.js'), { workerData, execArgv: [] });
        await once(worker, 'exit').catch((error: unknown) => {
          const reason = `its ${this.kind} graph cannot be written (${messageOf(error)})`;
          throw damagedModel(`in ${this.model.folder}`, reason);
        });
      }),
    );
    // Another process may be dropping the same ones.
    await dropLeastUsed().catch(() => {});
  }
}
