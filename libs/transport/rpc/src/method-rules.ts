import type { JobHeader } from '@samesay/proto';
import type { Scope } from '@samesay/system';
import type { MethodDefinition, ServiceDefinition } from './handlers';

/** The public methods, by the least scope that may call them. No key may call one that is missing here. */
const PUBLIC_METHODS: Record<string, Partial<Record<Scope, string[]>>> = {
  GatewayService: { read: ['Compare', 'CompareBatch', 'CompareStream', 'Explain', 'Info'] },
  JobService: {
    read: ['GetJob', 'WatchJob', 'ListJobs', 'GetJobResult', 'ExportGroups'],
    write: ['SubmitJob', 'CancelJob', 'PreviewTable', 'GetJobInput'],
  },
  ModelService: {
    read: ['PullModel', 'ListModels'],
    admin: ['PushModel', 'SetAlias', 'RollBackAlias', 'RemoveModel'],
  },
  LabelService: { read: ['ListLabels'], write: ['SetLabels', 'DeleteLabels'] },
  CollectionService: {
    read: [
      'GetCollection',
      'ListCollections',
      'GetEntry',
      'ListEntries',
      'SearchEntries',
      'SearchEntriesBatch',
      'ExportCollection',
    ],
    write: ['CreateCollection', 'AddEntries', 'AddEntriesIfNew', 'DeleteEntries', 'RestoreCollection'],
    admin: ['DropCollection'],
  },
};

const STATELESS_SERVICES: string[] = ['ParserService', 'EncoderService', 'ScorerService'];
/** They carry whole files, and would else keep single calls waiting for as long as they last. */
const BULK_METHODS: string[] = ['CompareStream', 'ExportCollection', 'RestoreCollection'];

export function isBulkMethod(method: MethodDefinition): boolean {
  return BULK_METHODS.includes(method.name);
}

const MAX_INTERACTIVE_ITEMS = 32;

/** A larger batch would keep single calls waiting as a stream does. */
export function isBulkRequest(message: unknown): boolean {
  return itemsIn(message) > MAX_INTERACTIVE_ITEMS;
}

export function scopeOf(service: ServiceDefinition, method: MethodDefinition): Scope | undefined {
  const scopes = Object.entries(PUBLIC_METHODS[service.name] ?? {});
  return scopes.find(([, names]) => names.includes(method.name))?.[0] as Scope | undefined;
}

export function reachesStoredData(service: ServiceDefinition): boolean {
  return service.name !== 'GatewayService' && Object.hasOwn(PUBLIC_METHODS, service.name);
}

/** Whether a call changes nothing, and so may be sent twice. */
export function isRepeatable(service: ServiceDefinition, method: MethodDefinition): boolean {
  return STATELESS_SERVICES.includes(service.name) || scopeOf(service, method) === 'read';
}

/** A job that moves an alias needs the scope of `SetAlias`. */
export function setsAlias(message: unknown): boolean {
  const { header } = message as { header?: JobHeader };
  return Object.values(header ?? {}).some((job?: { alias?: string }) => job?.alias);
}

/** The pairs, texts or entries in a request, which the rate limit counts. */
export function itemsIn(message: unknown): number {
  const { pair, pairs, texts, entries } = message as Partial<Record<'pair' | 'pairs' | 'texts' | 'entries', unknown[]>>;
  return (pairs ?? texts ?? entries)?.length ?? (pair ? 1 : 0);
}
