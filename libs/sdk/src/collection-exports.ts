// An export is JSON Lines: a header, then a line for each entry with its vector in base64.
import { z } from 'zod';
import { damagedExport, inChunks, type Collections } from '@samesay/matcher-service';
import { ExportHeader, type ExportedEntry, type JobProgress, type RestoreCollectionRequest } from '@samesay/proto';
import { openTable, type Destination, type Table } from '@samesay/tables';

type OnProgress = (progress: JobProgress) => void;

const count = z
  .int()
  .min(0)
  .max(2 ** 32 - 1);
const base64 = z.string().transform((text) => Buffer.from(text, 'base64'));
// As pairs, since z.record drops the key "__proto__".
const metadata = z
  .custom<object>((value) => typeof value === 'object' && value !== null && !Array.isArray(value))
  .transform((value) => Object.entries(value))
  .pipe(z.array(z.tuple([z.string(), z.string()])))
  .transform((pairs) => Object.fromEntries(pairs));
// The version is read on its own, since a newer header may differ in all else.
const versionSpec = z.object({ formatVersion: count });
const headerSpec = z.object({
  collection: z.object({
    encoder: z.object({ name: z.string(), fingerprint: z.string(), dimensions: count }),
    ttlSeconds: z.number().optional(),
    maxEntries: count.optional(),
  }),
  entryCount: count,
});
const entrySpec = z.object({
  id: z.string(),
  text: z.string(),
  metadata,
  payload: z.string().optional(),
  expireTime: z.iso
    .datetime()
    .transform((text) => new Date(text))
    .optional(),
  vector: base64,
});

export async function writeExport(
  client: Collections,
  name: string,
  destination: Destination,
  onProgress: OnProgress,
): Promise<void> {
  const write = (line: object): Promise<void> => destination.write(`${JSON.stringify(line)}\n`);
  let [done, total] = [0, 0];
  for await (const { header, entries } of client.exportCollection({ name })) {
    if (header) await write(header);
    for (const { entry, vector } of entries) await write({ ...entry, vector: Buffer.from(vector).toString('base64') });
    [done, total] = [done + entries.length, header?.entryCount ?? total];
    onProgress({ phase: 'Exporting', done, total });
  }
  await destination.commit();
}

/** Gives the requests that restore the export as the collection `name`. */
export async function readExport(
  path: string,
  name: string,
  onProgress: OnProgress,
): Promise<AsyncIterable<RestoreCollectionRequest>> {
  const table = await openTable(path, { inputFormat: 'jsonl' });
  if (!table.columns.includes('formatVersion')) throw damagedExport('it does not start with a header');
  return requestsOf(name, table, onProgress);
}

async function* linesOf(table: Table): AsyncGenerator<[number, object]> {
  for await (const { line, cells, problem } of table.rows) {
    if (problem) throw damagedExport(`line ${line} cannot be read`);
    yield [line, Object.fromEntries(table.columns.map((column, at) => [column, cells[at]]))];
  }
}

async function* exportedIn(lines: AsyncIterable<[number, object]>): AsyncIterable<ExportedEntry> {
  for await (const [line, fields] of lines) {
    const { data } = entrySpec.safeParse(fields);
    if (!data) throw damagedExport(`line ${line} is not an entry`);
    const { vector, ...entry } = data;
    yield { entry, vector, requestVector: new Uint8Array() };
  }
}

async function* requestsOf(
  name: string,
  table: Table,
  onProgress: OnProgress,
): AsyncIterable<RestoreCollectionRequest> {
  const lines = linesOf(table);
  const fields: unknown = (await lines.next()).value?.[1];
  const [version, header] = [versionSpec.safeParse(fields).data, headerSpec.safeParse(fields).data];
  yield {
    header: ExportHeader.create({ ...version, ...header, collection: { ...header?.collection, name } }),
    entries: [],
  };
  for await (const entries of inChunks(exportedIn(lines), ({ entry }) => entry)) {
    yield { header: undefined, entries };
    onProgress({ phase: 'Restoring', ...table.progress() });
  }
}
