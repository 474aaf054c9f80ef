import { isModelHash, type Model } from '@samesay/model';
import {
  checkAliasName,
  filesOfModel,
  MODEL_FILES,
  uploadsFolder,
  writeModelFiles,
  type ModelRegistry,
} from '@samesay/nats';
import type { ModelServiceDefinition } from '@samesay/proto';
import { withinUploadLimit, chunksOfFiles, readUpload, type Handlers } from '@samesay/rpc';
import { withScratchFolder, type Call } from '@samesay/system';

export interface ModelHandlerOptions {
  registry: ModelRegistry;
  /** The hash that a preset, an alias or a hash names. It need not be in the registry. */
  resolveModel(name: string, call?: Call): Promise<string>;
  /** The model with a hash. It need not be in the registry. */
  openModel(hash: string): Promise<Model>;
}

export function createModelHandlers(options: ModelHandlerOptions): Handlers<ModelServiceDefinition> {
  const { registry, resolveModel, openModel } = options;
  return {
    async pushModel(requests, call) {
      const { header, files } = await readUpload(requests);
      if (header.alias) checkAliasName(header.alias);
      const modelHash = await withScratchFolder(uploadsFolder('model-'), async (folder) => {
        await writeModelFiles(withinUploadLimit(files(MODEL_FILES)), folder);
        return registry.put(folder);
      });
      call?.signal?.throwIfAborted();
      return { modelHash, alias: header.alias ? await registry.aliases.set(header.alias, modelHash) : undefined };
    },
    async *pullModel({ model }, call) {
      const modelHash = await resolveModel(model, call);
      for await (const chunk of chunksOfFiles(filesOfModel(await openModel(modelHash)))) {
        call?.signal?.throwIfAborted();
        yield { modelHash, chunk };
      }
    },
    listModels: async () => ({ models: await registry.list(), aliases: await registry.aliases.list() }),
    async setAlias({ alias, model }, call) {
      checkAliasName(alias);
      return { alias: await registry.aliases.set(alias, await resolveModel(model, call)) };
    },
    rollBackAlias: async ({ alias }) => ({ alias: await registry.aliases.rollBack(alias) }),
    async removeModel({ model }) {
      if (isModelHash(model)) return { earlierAliases: await registry.remove(model) };
      await registry.aliases.remove(model);
      return { earlierAliases: [] };
    },
  };
}
