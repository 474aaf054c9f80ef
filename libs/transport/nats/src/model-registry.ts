import { createWriteStream, existsSync } from 'node:fs';
import { rename, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { isModelHash, MANIFEST_FILE as MANIFEST, readModel, WEIGHTS_FILE as WEIGHTS, type Model } from '@samesay/model';
import type { StoredModel } from '@samesay/proto';
import { bytesOfFile, type NamedFile, type NamedFiles } from '@samesay/rpc';
import { buildOnce, homePath, makePrivateFolder, SamesayError, withLock } from '@samesay/system';
import { Aliases } from './aliases';
import { isFull, type Nats } from './nats';
import { Objects, type StoredObject } from './objects';
import { currentTenant } from './stored';

export const MODEL_FILES: readonly string[] = [MANIFEST, WEIGHTS];

const MAX_MANIFEST_BYTES: number = 16 * 2 ** 20;

/** Where an upload is kept while it is checked. Not the system's temporary folder, which may be held in memory. */
export const uploadsFolder = (...name: string[]): string => homePath('uploads', ...name);

/** The manifest, and the weights if it names any. Other files in the folder are no part of the model. */
export function filesOfModel({ folder, manifest }: Model): NamedFile[] {
  return (manifest.pair ? MODEL_FILES : [MANIFEST]).map((name) => ({ name, bytes: bytesOfFile(join(folder, name)) }));
}

/** The names must have been checked against MODEL_FILES. */
export async function writeModelFiles(files: NamedFiles, folder: string): Promise<void> {
  for await (const { name, bytes } of files) await pipeline(bytes, createWriteStream(join(folder, name)));
  const manifest = await stat(join(folder, MANIFEST)).catch(() => undefined);
  if (!manifest) throw new SamesayError('invalid-input', `The model came with no ${MANIFEST}. Send that file too.`);
  if (manifest.size > MAX_MANIFEST_BYTES) {
    throw new SamesayError(
      'invalid-input',
      `${MANIFEST} has ${manifest.size} bytes, too many for a model's. Check it.`,
    );
  }
}

export const MODELS_BUCKET = 'samesay-models';

const cacheFolder = (hash: string): string => homePath('registry', currentTenant(), hash);

function noSuchModel(hash: string): never {
  throw new SamesayError('not-found', `The registry has no model "${hash}". Push it, or see \`samesay models list\`.`);
}

/** Models by hash in the object store, and their aliases in key-value. Each tenant has its own. */
export class ModelRegistry {
  private constructor(
    private readonly files: Objects,
    readonly aliases: Aliases,
  ) {}

  static async open(nats: Nats): Promise<ModelRegistry> {
    return new ModelRegistry(await Objects.open(nats, MODELS_BUCKET), await Aliases.open(nats));
  }

  /** Checks the model, and gives its hash. A model that is there already is not stored again. */
  async put(folder: string): Promise<string> {
    const model = await readModel(folder);
    const { hash } = model;
    const [manifest, weights] = filesOfModel(model);
    await this.aliases.setRemoved(hash, false);
    const stored = await this.find(hash);
    if (stored && (stored.notes.weightsBytes || !weights)) return hash;
    // The manifest goes last: a model exists from the moment that it does.
    if (weights) await this.files.put(`${hash}/${WEIGHTS}`, weights.bytes);
    const notes = weights && { weightsBytes: `${(await stat(model.weightsPath)).size}` };
    await this.files.put(`${hash}/${MANIFEST}`, manifest.bytes, notes);
    return hash;
  }

  /** A local folder with the model, downloaded once for this SAMESAY_HOME. A cached one needs no NATS. */
  async fetch(hash: string): Promise<string> {
    if (!isModelHash(hash)) noSuchModel(hash);
    if (existsSync(cacheFolder(hash))) return cacheFolder(hash);
    const { notes } = (await this.find(hash)) ?? noSuchModel(hash);
    const names = notes.weightsBytes ? [MANIFEST, WEIGHTS] : [MANIFEST];
    const files = names.map((name) => ({ name, bytes: this.files.read(`${hash}/${name}`) }));
    await makePrivateFolder(homePath('registry'));
    return buildOnce(cacheFolder(hash), (folder) => writeModelFiles(files, folder));
  }

  async has(hash: string): Promise<boolean> {
    return (await this.find(hash)) !== undefined;
  }

  /** Latest first. */
  async list(): Promise<StoredModel[]> {
    const manifests = (await this.files.list()).filter(({ name }) => name.endsWith(`/${MANIFEST}`));
    return manifests.reverse().map(({ name, bytes, notes }) => ({
      modelHash: name.split('/')[0],
      sizeBytes: bytes + Number(notes.weightsBytes ?? 0),
    }));
  }

  /**
   * Refused while an alias points at the model. Also takes it out of this machine's cache, and out of the history of the
   * aliases whose names it gives.
   */
  async remove(hash: string): Promise<string[]> {
    if (!(await this.has(hash))) noSuchModel(hash);
    const aliases = await this.aliases.list();
    const users = aliases.filter(({ modelHash }) => modelHash === hash).map(({ name }) => `"${name}"`);
    if (users.length > 0) {
      const remedy = 'Move or remove each such alias first.';
      throw new SamesayError('invalid-input', `Model ${hash} is in use under the alias ${users.join(', ')}. ${remedy}`);
    }
    const earlier = aliases.filter(({ history }) => history.includes(hash)).map(({ name }) => name);
    const forget = async (): Promise<void> => {
      for (const name of earlier) await this.aliases.forget(name, hash);
    };
    const removeFiles = async (): Promise<void> => {
      for (const name of [MANIFEST, WEIGHTS]) await this.files.remove(`${hash}/${name}`);
    };
    // The histories first, so that none leads to a model that has gone, unless there is no room to write them.
    await forget().then(removeFiles, (error: unknown) =>
      isFull(error) ? removeFiles().then(forget) : Promise.reject(error),
    );
    await this.aliases.setRemoved(hash, true).catch((error: unknown) => isFull(error) || Promise.reject(error));

    const folder = cacheFolder(hash);
    await withLock(folder, async () => {
      // Renamed first, so that a half-removed folder is never taken for the model.
      await rm(`${folder}.removed`, { recursive: true, force: true });
      if (existsSync(folder)) await rename(folder, `${folder}.removed`);
      await rm(`${folder}.removed`, { recursive: true, force: true });
    });
    return earlier;
  }

  private async find(hash: string): Promise<StoredObject | undefined> {
    return isModelHash(hash) ? this.files.find(`${hash}/${MANIFEST}`) : undefined;
  }
}
