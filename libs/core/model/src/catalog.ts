import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { LRUCache } from 'lru-cache';
import {
  currentCaller,
  messageOf,
  remember,
  SamesayError,
  dataPath,
  homePath,
  moveEarlierData,
  packagePath,
} from '@samesay/system';
import { MANIFEST_FILE, readModel, type Model } from './model-folder';

export const DEFAULT_MODEL = 'en';
export const MULTILINGUAL_MODEL = 'multilingual';
const MAX_ACCESS_CHECKS = 4096;

/** A stored alias or job may name a preset by the hash that it had in an earlier release. */
const EARLIER_PRESETS: Map<string, string> = new Map([
  ['ad33a2a95071edb25579d9a08cce4cad78e01c4769f2d98dd2b56b5c67a7d842', 'en'],
  ['8bc97428ec427ff86fdb8f9b46566bc4021d8fe79ee983f0e364b756cd749cd2', 'multilingual'],
]);

export function isModelHash(name: string): boolean {
  return /^[0-9a-f]{64}$/.test(name);
}

async function modelsIn(parent: string): Promise<[string, string][]> {
  const names = existsSync(parent) ? await readdir(parent) : [];
  return names
    .filter((name) => existsSync(join(parent, name, MANIFEST_FILE)))
    .map((name) => [name, join(parent, name)]);
}

/** The folders of the models that come with samesay, by name. */
export async function presetFolders(): Promise<Map<string, string>> {
  return new Map(await modelsIn(packagePath('models')));
}

/** Where a model that is kept under a name lives. */
export function installedFolder(name: string): string {
  if (!/^\w[\w.-]*$/.test(name) || isModelHash(name)) {
    throw new SamesayError('invalid-input', `"${name}" cannot name a model. Use letters, digits, "_", "." and "-".`);
  }
  return dataPath('models', name);
}

/** The presets and the models kept under a name on this machine. */
export async function namedFolders(): Promise<Map<string, string>> {
  // Comparing must not wait for the move, so until it can be made the models are read where they are.
  const hasMoved = await moveEarlierData().catch((error: unknown) => process.emitWarning(messageOf(error)));
  const earlier = hasMoved ? [] : await modelsIn(homePath('models'));
  return new Map([...earlier, ...(await modelsIn(dataPath('models'))), ...(await presetFolders())]);
}

function unknownModel(name: string, known: Iterable<string>): SamesayError {
  return new SamesayError(
    'not-found',
    `There is no model "${name}". Choose one of ${[...known].join(', ')}, or see "samesay models list".`,
  );
}

/** The folder that a user on this machine means by a name or a path. */
export async function locateModel(nameOrFolder: string): Promise<string> {
  const named = await namedFolders();
  const folder = named.get(nameOrFolder);
  if (folder) return folder;
  if (existsSync(nameOrFolder)) return resolve(nameOrFolder);
  throw unknownModel(nameOrFolder, named.keys());
}

/** The presets, and the folders of these names or paths. An empty name leaves the choice among the presets. */
export async function foldersFor(names: string[]): Promise<Map<string, string>> {
  const folders = await presetFolders();
  for (const name of names.filter(Boolean)) folders.set(name, await locateModel(name));
  return folders;
}

/** The models that a service may use. A request picks among them by name or hash, and can never name a path. */
export class ModelCatalog {
  private readonly opened: Map<string, Promise<Model>> = new Map();

  /** `fetch` gives the folder of a hash that none of `folders` has. */
  constructor(
    private readonly folders: Map<string, string>,
    private readonly fetch?: (hash: string) => Promise<string>,
  ) {}

  get names(): string[] {
    return [...this.folders.keys()].sort();
  }

  async open(nameOrHash: string): Promise<Model> {
    const folder = this.folders.get(EARLIER_PRESETS.get(nameOrHash) ?? nameOrHash);
    if (folder) return this.openOnce(folder);
    if (!isModelHash(nameOrHash)) throw unknownModel(nameOrHash, this.folders.keys());
    // Those already open come first, which spares reading the rest.
    for (const candidate of new Set([...this.opened.keys(), ...this.folders.values()])) {
      const model = await this.openOnce(candidate).catch(() => undefined);
      if (model?.hash === nameOrHash) return model;
    }
    if (!this.fetch) throw unknownModel(nameOrHash, this.folders.keys());
    return readModel(await this.fetch(nameOrHash));
  }

  private openOnce(folder: string): Promise<Model> {
    return remember(this.opened, folder, () => readModel(folder));
  }
}

/**
 * Gives what `load` makes of a model, by its hash, and holds that for the `maxModels` last used.
 * Tenants share a loaded model, but each must first show that it can open that model itself.
 */
export function tenantLoader<Loaded>(
  catalog: ModelCatalog,
  maxModels: number,
  load: (model: Model) => Loaded | Promise<Loaded>,
): (hash: string) => Promise<Loaded> {
  const loaded = new LRUCache<string, Promise<Loaded>>({ max: maxModels });
  const accessChecks = new LRUCache<string, Promise<void>>({ max: MAX_ACCESS_CHECKS });
  return async (hash) => {
    await remember(accessChecks, `${currentCaller().tenant}/${hash}`, async () => void (await catalog.open(hash)));
    return remember(loaded, hash, () => catalog.open(hash).then(load));
  };
}
