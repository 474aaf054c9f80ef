import {
  checkAliasName,
  chunksOfFiles,
  maxUploadBytes,
  MODEL_FILES,
  modelFilesIn,
  readUpload,
  withinUploadLimit,
  writeModelFiles,
  type ModelRegistry,
} from '@samesay/jobs';
import { isModelHash } from '@samesay/models';
import type { ModelServiceDefinition } from '@samesay/proto';
import { homePath, withScratchFolder } from '@samesay/provision';
import type { Call, Handlers } from '@samesay/service';

export interface ModelHandlerOptions {
  registry: ModelRegistry;
  /** Throws if the folder is not a model that can be served. Runs before a pushed model is stored or aliased. */
  checkModel(folder: string): Promise<void>;
  /** The hash that a preset, an alias or a hash names. It need not be in the registry. */
  resolveModel(name: string, call?: Call): Promise<string>;
  /** The local folder of a hash. By default only the registry's models have one. */
  folderOf?(hash: string): Promise<string>;
}

export function createModelHandlers(options: ModelHandlerOptions): Handlers<ModelServiceDefinition> {
  const { registry, checkModel, resolveModel, folderOf = (hash) => registry.fetch(hash) } = options;
  const uploadLimit = maxUploadBytes();
  return {
    async pushModel(requests, call) {
      const { header, files } = await readUpload(requests);
      if (header.alias) checkAliasName(header.alias);
      // Not the system's temporary folder, which may be held in memory.
      const modelHash = await withScratchFolder(homePath('uploads', 'model-'), async (folder) => {
        await writeModelFiles(withinUploadLimit(files(MODEL_FILES), uploadLimit), folder);
        await checkModel(folder);
        return registry.put(folder);
      });
      call?.signal?.throwIfAborted();
      return { modelHash, alias: header.alias ? await registry.setAlias(header.alias, modelHash) : undefined };
    },
    async *pullModel({ model }, call) {
      const modelHash = await resolveModel(model, call);
      for await (const chunk of chunksOfFiles(modelFilesIn(await folderOf(modelHash)))) {
        call?.signal?.throwIfAborted();
        yield { modelHash, chunk };
      }
    },
    listModels: async () => ({ models: await registry.list(), aliases: await registry.listAliases() }),
    async setAlias({ alias, model }, call) {
      checkAliasName(alias);
      return { alias: await registry.setAlias(alias, await resolveModel(model, call)) };
    },
    rollBackAlias: async ({ alias }) => ({ alias: await registry.rollBack(alias) }),
    async removeModel({ model }) {
      await (isModelHash(model) ? registry.remove(model) : registry.removeAlias(model));
      return {};
    },
  };
}
