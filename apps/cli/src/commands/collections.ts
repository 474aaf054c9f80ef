import { SearchOptions, type Entry, type MetadataFilter } from '@samesay/proto';
import { withCollections, type CollectionFlags } from '../connections/collections';
import { compareOptions, type VerdictFlags } from '../flags';
import {
  describeCollection,
  describeCollections,
  describeEntry,
  describeMatches,
  matchData,
  warnOfMatches,
} from '../terminal/collections';
import { print, whole } from '../terminal/output';
import { note } from '../terminal/progress';

export interface SearchFlags extends CollectionFlags, VerdictFlags {
  same?: string;
  fast?: boolean;
  candidates?: number;
  where?: MetadataFilter[];
  top?: number;
}

export function searchOptions(flags: SearchFlags): SearchOptions {
  return SearchOptions.create({ ...flags, compare: compareOptions(flags.model ?? '', flags), filters: flags.where });
}

export async function create(name: string, flags: CollectionFlags & { allowExisting?: boolean }): Promise<void> {
  const { model = '', allowExisting = false } = flags;
  const { collection } = await withCollections(flags, (client) =>
    client.createCollection({ name, model, allowExisting }),
  );
  print(flags.json, collection, () => `Collection ${name} is ready, with vectors of ${collection?.encoder?.name}.`);
}

export async function list(flags: CollectionFlags): Promise<void> {
  const { collections } = await withCollections(flags, (client) => client.listCollections({}));
  print(flags.json, collections, () => describeCollections(collections));
}

export async function show(name: string, flags: CollectionFlags): Promise<void> {
  const { collection, entryCount } = await withCollections(flags, (client) => client.getCollection({ name }));
  print(flags.json, { ...collection, entryCount }, () => describeCollection(collection, entryCount));
}

export async function search(collection: string, text: string, flags: SearchFlags): Promise<void> {
  const request = { collection, text, options: searchOptions(flags), topK: flags.top ?? 0 };
  const { matches } = await withCollections(flags, (client) => client.searchEntries(request));
  warnOfMatches(matches);
  print(flags.json, matches.map(matchData), () => describeMatches(matches));
}

export async function get(collection: string, id: string, flags: CollectionFlags): Promise<void> {
  const { entry } = await withCollections(flags, (client) => client.getEntry({ collection, id }));
  print(flags.json, entry, () => describeEntry(entry as Entry));
}

export async function remove(collection: string, ids: string[], flags: CollectionFlags): Promise<void> {
  const { deletedIds } = await withCollections(flags, (client) => client.deleteEntries({ collection, ids }));
  const missing = ids.filter((id) => !deletedIds.includes(id));
  if (missing.length > 0) note(`Warning: there was no entry ${missing.map((id) => JSON.stringify(id)).join(', ')}.`);
  print(flags.json, { deletedIds }, () => `${whole(deletedIds.length)} deleted.`);
}

export async function drop(name: string, flags: CollectionFlags): Promise<void> {
  await withCollections(flags, (client) => client.dropCollection({ name }));
  print(flags.json, { dropped: name }, () => `Dropped the collection ${name}.`);
}
