import {
  dedupeTable,
  findInTable,
  matchTable,
  openTextTable,
  startRun,
  type MatchingRun,
  type TextTable,
} from '@samesay/dedupe';
import { openCollections, type Collections } from '@samesay/matcher-service';
import { ModelCatalog, readModel } from '@samesay/model';
import { connectNats } from '@samesay/nats';
import { TextTableOptions, type MatchingOptions } from '@samesay/proto';
import { reportProgress, type Call } from '@samesay/system';
import { calibrateModel } from '@samesay/trainer-service';
import { backendOn, stepsOf, type Backend } from './backend';
import { openEmbedded, type Embedded } from './embedded';
import { JSON_LINES } from './records';
import type { Progress } from './samesay';

interface LocalCollections {
  handlers: Collections;
  close(): Promise<void>;
}

async function openLocalCollections(embedded: Embedded): Promise<LocalCollections> {
  const nats = await connectNats();
  try {
    const { handlers, close } = await openCollections({ ...embedded, nats });
    return { handlers, close: () => (close(), nats.stop()) };
  } catch (error) {
    await nats.stop();
    throw error;
  }
}

const onProgress = ({ label, done, total }: Progress): void => reportProgress({ label, done, total, unit: 'items' });

function runOn(embedded: Embedded, options: MatchingOptions | undefined, call?: Call): Promise<MatchingRun> {
  return startRun(options, embedded, { signal: call?.signal, onProgress: stepsOf(onProgress) });
}

function openSpooled(path: string, options: TextTableOptions | undefined): Promise<TextTable> {
  return openTextTable(path, { ...JSON_LINES, name: options?.table?.fileName }, TextTableOptions.create(options));
}

/** `folders` are the models by name. NATS is started only for collections. */
export function embeddedBackend(folders: Map<string, string>): Backend {
  const embedded = openEmbedded(new ModelCatalog(folders));
  let opening: Promise<LocalCollections> | undefined;
  return backendOn({
    gateway: embedded.gateway,
    onProgress,
    async collections() {
      opening ??= openLocalCollections(embedded).catch((error: unknown) => {
        opening = undefined;
        throw error;
      });
      return (await opening).handlers;
    },
    async dedupe({ job, data, out }, call) {
      const run = await runOn(embedded, job.options, call);
      await dedupeTable(await openSpooled(data, job.data), job, { out, format: job.format, inputs: [] }, run);
    },
    async match({ job, data, against, out }, call) {
      const run = await runOn(embedded, job.options, call);
      const find = findInTable(await openSpooled(against, job.against), run);
      await matchTable(await openSpooled(data, job.data), find, job, { out, format: job.format, inputs: [] }, run);
    },
    async calibrate({ pairs, model: name, goal: { conflicts = 'refuse', ...goal }, out = '' }, call) {
      const model = await readModel(folders.get(name) as string);
      const reporter = { signal: call?.signal, onProgress: stepsOf(onProgress), onNote(): void {} };
      return calibrateModel(
        { model, labels: { name: 'pairs', pairs }, conflicts, goal, out },
        embedded.gateway,
        reporter,
      );
    },
    async close() {
      await (await opening?.catch(() => undefined))?.close();
      await embedded.close();
    },
  });
}
