import { compareAll } from '@samesay/compare';
import { evaluate, type ModelScores } from '@samesay/evaluation';
import type { Gateway } from '@samesay/gateway-service';
import type { Collections } from '@samesay/matcher-service';
import type {
  CompareOptions,
  DedupeJob,
  Entry,
  ListEntriesRequest,
  MatchJob,
  Outcome,
  Pair,
  RestoreCollectionResponse,
} from '@samesay/proto';
import type { Call } from '@samesay/system';
import { openDestination } from '@samesay/tables';
import type { LabelledPair } from '@samesay/text';
import type { ModelReport } from '@samesay/training';
import { readExport, writeExport } from './collection-exports';
import type { CalibrateOptions, Progress } from './samesay';

const COLLECTION_METHODS = [
  'getCollection',
  'listCollections',
  'createCollection',
  'dropCollection',
  'addEntries',
  'addEntriesIfNew',
  'getEntry',
  'deleteEntries',
  'searchEntries',
  'searchEntriesBatch',
] as const;

/** A listing costs the server a sort of all its entries, so a page is large. */
const PAGE_CHARACTERS: number = 2 ** 24;

export type NumberedPair = LabelledPair & { line: number; weight?: number };

interface CalibrateRequest extends Pick<CalibrateOptions, 'out' | 'alias'> {
  pairs: NumberedPair[];
  model: string;
  goal: Pick<CalibrateOptions, 'minPrecision' | 'maximise' | 'conflicts'>;
}

/** What the library needs of this process or of a server. No call streams, so each can cross to a thread. */
export interface Methods
  extends Pick<Gateway, 'info' | 'compare' | 'explain'>, Pick<Collections, (typeof COLLECTION_METHODS)[number]> {
  compareAll(request: { pairs: Pair[]; options: CompareOptions }, call?: Call): Promise<Outcome[]>;
  evaluate(request: { pairs: NumberedPair[]; options: CompareOptions }, call?: Call): Promise<ModelScores>;
  calibrate(request: CalibrateRequest, call?: Call): Promise<ModelReport>;
  /** These two read files and write one, by their paths. */
  dedupe(request: { job: DedupeJob; data: string; out: string }, call?: Call): Promise<void>;
  match(request: { job: MatchJob; data: string; against: string; out: string }, call?: Call): Promise<void>;
  listPage(request: ListEntriesRequest, call?: Call): Promise<{ entries: Entry[]; isLast: boolean }>;
  exportTo(request: { name: string; path: string }, call?: Call): Promise<void>;
  restoreFrom(request: { name: string; path: string }, call?: Call): Promise<RestoreCollectionResponse>;
}

export type Method = keyof Methods;
export type RequestOf<Name extends Method> = Parameters<Methods[Name]>[0];
export type ResponseOf<Name extends Method> = Awaited<ReturnType<Methods[Name]>>;

export interface Backend {
  ask<Name extends Method>(name: Name, request: RequestOf<Name>, signal?: AbortSignal): Promise<ResponseOf<Name>>;
  close(): Promise<void>;
}

export interface BackendParts extends Pick<Methods, 'dedupe' | 'match' | 'calibrate'>, Pick<Backend, 'close'> {
  gateway: Gateway;
  collections(): Promise<Collections>;
  onProgress?(progress: Progress): void;
}

type OnStep = (progress: { phase: string; done: number; total?: number }) => void;

/** Reports each step of long work, and ends that work once the call is aborted. */
export function stepsOf(onProgress: BackendParts['onProgress'], call?: Call): OnStep {
  return ({ phase, done, total }) => {
    call?.signal?.throwIfAborted();
    onProgress?.({ label: phase, done, total });
  };
}

export function backendOn({ gateway, collections, onProgress, close, ...parts }: BackendParts): Backend {
  const own: Omit<Methods, (typeof COLLECTION_METHODS)[number]> = {
    ...gateway,
    ...parts,
    compareAll: ({ pairs, options }, call) => compareAll(gateway, pairs, options, call),
    async evaluate({ pairs, options }, call) {
      const request = { labels: { name: 'pairs', pairs }, options: [options], files: { input: '' } };
      return (await evaluate(gateway, { ...request, onProgress: stepsOf(onProgress, call), onNote() {} })).models[0];
    },
    async listPage(request, call) {
      const page: Entry[] = [];
      let characters = 0;
      for await (const { entries } of (await collections()).listEntries(request, call)) {
        page.push(...entries);
        characters += JSON.stringify(entries).length;
        if (characters >= PAGE_CHARACTERS) return { entries: page, isLast: false };
      }
      return { entries: page, isLast: true };
    },
    async exportTo({ name, path }, call) {
      const [client, destination] = [await collections(), await openDestination(path, [])];
      await writeExport(client, name, destination, stepsOf(onProgress, call)).finally(destination.abort);
    },
    async restoreFrom({ name, path }, call) {
      return (await collections()).restoreCollection(await readExport(path, name, stepsOf(onProgress, call)), call);
    },
  };
  return {
    async ask(name, request, signal) {
      const isOfCollections = COLLECTION_METHODS.some((method) => method === name);
      const methods = (isOfCollections ? await collections() : own) as unknown;
      return (methods as Record<Method, (request: unknown, call: Call) => never>)[name](request, { signal });
    },
    close,
  };
}
