import { isModelHash, ModelCatalog, namedFolders } from '@samesay/model';
import type { BoundService, ServiceDefinition } from '@samesay/rpc';
import { SamesayError, setting } from '@samesay/system';
import { ModelRegistry } from './model-registry';
import { connectNats, isOutage, type Nats } from './nats';

export interface ModelStore {
  nats: Nats;
  registry: ModelRegistry;
}

/** The models that a service can reach: those on its disk and, with NATS, those in the registry. */
interface ServedModels {
  catalog: ModelCatalog;
  store?: ModelStore;
  /** The hash of an alias. It fails for a model that was removed, which a service may still have in memory. */
  resolveAlias(name: string): Promise<string | undefined>;
  close(): Promise<void>;
}

function configuredFolders(): [string, string][] {
  try {
    const folders: object = JSON.parse(setting('SAMESAY_MODEL_FOLDERS') ?? '{}');
    return Object.entries(folders).map(([name, folder]) => [name, String(folder)]);
  } catch {
    throw new SamesayError(
      'invalid-input',
      'SAMESAY_MODEL_FOLDERS is not JSON. Give folders by name, such as {"support": "/models/support"}.',
    );
  }
}

/** By default NATS is used only if SAMESAY_NATS_URL is set, since comparing needs none. */
export async function openServedModels(useNats: boolean = Boolean(setting('SAMESAY_NATS_URL'))): Promise<ServedModels> {
  const folders = new Map([...(await namedFolders()), ...configuredFolders()]);
  const onDisk = new ModelCatalog(folders);
  if (!useNats) return { catalog: onDisk, resolveAlias: async () => undefined, close: async () => {} };
  const nats = await connectNats();
  const registry = await ModelRegistry.open(nats);
  return {
    catalog: new ModelCatalog(folders, (hash) => registry.fetch(hash)),
    store: { nats, registry },
    async resolveAlias(name) {
      if (isModelHash(name) && (await registry.aliases.isRemoved(name))) await onDisk.open(name);
      return registry.aliases.resolve(name).catch((error: unknown) => {
        // A model on disk stays usable while NATS is down.
        if (isOutage(error) && folders.has(name)) return undefined;
        throw error;
      });
    },
    close: () => nats.close(),
  };
}

function refuse(): never {
  throw new SamesayError(
    'unavailable',
    'This gateway has no NATS, so it has no collections, jobs, labels or registry. Start it without --no-jobs, or set SAMESAY_NATS_URL.',
  );
}

/** A service that needs NATS, on a gateway that has none: every call says so. */
export function withoutNats(definition: ServiceDefinition): BoundService {
  return { definition, handlers: Object.fromEntries(Object.keys(definition.methods).map((name) => [name, refuse])) };
}
