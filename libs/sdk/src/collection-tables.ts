// Adding a table's rows to a collection, and looking for them in one.
import type { MatchFinder, TextTable } from '@samesay/dedupe';
import { inChunks, type Collections } from '@samesay/matcher-service';
import {
  CompareOptions,
  type AddOutcome,
  type Entry,
  type EntryMatch,
  type JobProgress,
  type SearchOptions,
} from '@samesay/proto';
import { mapInOrder } from '@samesay/system';
import {
  cellText,
  chosenField,
  fieldText,
  fieldValue,
  idField,
  wholeColumn,
  type Cell,
  type Field,
  type Row,
} from '@samesay/tables';

export interface AddTarget {
  collection: string;
  model: string;
  /** If given, a text that has a duplicate by these options is left out. */
  ifNew?: SearchOptions;
}

interface EntryChoices {
  id?: string;
  /** The columns to keep. By default, all but the text and the id. */
  metaColumn?: string[];
  /** False makes that default none. */
  metaColumns: boolean;
  /** For every entry. */
  meta?: Record<string, string>;
  payloadColumn?: string;
  /** For every entry, in seconds. */
  ttl?: number;
}

/** Verifying is slow, so smaller calls keep the progress moving and stay far from a deadline. */
const VERIFIED_PER_CALL = 50;

export async function addEntries(
  client: Collections,
  { collection, model, ifNew }: AddTarget,
  entries: Entry[],
): Promise<AddOutcome[]> {
  const { outcomes } = await (ifNew
    ? client.addEntriesIfNew({ collection, entries, options: { ...ifNew, omitPayloads: ifNew.omitPayloads ?? true } })
    : client.addEntries({ collection, entries, model }));
  return outcomes;
}

/** One call at a time, so that the rows take effect in the file's order. */
export async function* addRows(
  client: Collections,
  target: AddTarget,
  rows: AsyncIterable<Row>,
  entryOf: (row: Row) => Entry,
): AsyncIterable<[Row, AddOutcome]> {
  for await (const chunk of inChunks(rows, entryOf, target.ifNew ? VERIFIED_PER_CALL : undefined)) {
    const outcomes = await addEntries(client, target, chunk.map(entryOf));
    for (const [index, row] of chunk.entries()) yield [row, outcomes[index]];
  }
}

function objectIn(cell: Cell): [string, Cell][] | undefined {
  try {
    const value: Cell = typeof cell === 'string' ? JSON.parse(cell) : cell;
    return value instanceof Object && !Array.isArray(value) ? Object.entries(value) : undefined;
  } catch {
    return undefined;
  }
}

/** Makes an entry of each row. In a file that `collections entries` wrote, the other columns are taken as it meant them. */
export async function entryReader(
  { table, columns }: TextTable,
  { id: chosenId, metaColumn, metaColumns, meta, payloadColumn, ttl }: EntryChoices,
): Promise<(row: Row) => Entry> {
  const id = await idField(table, chosenId, '`id`', true);
  const isListing = table.columns.slice(0, 3).join() === 'id,text,metadata';
  const listed = (name: string): Field | undefined =>
    isListing && table.columns.includes(name) ? wholeColumn(table, table.columns.indexOf(name)) : undefined;
  const payload = payloadColumn ? await chosenField(table, payloadColumn, '`payloadColumn`') : listed('payload');
  const expiry = listed('expire_time');
  const isUsed = (at: number): boolean => [id, payload, expiry, ...columns].some((field) => field?.column === at);
  const kept: Field[] = [];
  for (const choice of metaColumn ?? []) kept.push(await chosenField(table, choice, '`metaColumn`'));
  for (const at of table.headings.keys())
    if (!metaColumn && metaColumns && !isUsed(at)) kept.push(wholeColumn(table, at));
  return ({ cells, problem }) => {
    const fields = kept.flatMap((field): [string, Cell][] => {
      const cell = fieldValue(cells, field);
      return (field.name === 'metadata' && objectIn(cell)) || (cellText(cell) === '' ? [] : [[field.name, cell]]);
    });
    const parts = columns.map((field) => fieldText(cells, field)).filter((part) => part.trim() !== '');
    const [name, content, end] = [id, payload, expiry].map((field) => cellText(field && fieldValue(cells, field)));
    return {
      id: name.trim() === '' ? '' : name,
      // A malformed row keeps its place as an empty text, which is refused.
      text: problem ? '' : parts.join('\n\n'),
      metadata: { ...Object.fromEntries(fields.map(([key, cell]) => [key, cellText(cell)])), ...meta },
      payload: content || undefined,
      ttlSeconds: ttl,
      // What is no time counts as past, so its row fails alone.
      expireTime: end === '' ? undefined : new Date(Date.parse(end) || 0),
    };
  };
}

/** For `matchTable`. `flagged` are the matches whose verdicts have a flag. */
export function findInCollection(
  client: Collections,
  search: { collection: string; options: SearchOptions },
  onProgress: (progress: JobProgress) => void,
): MatchFinder<{ flagged: EntryMatch[] }> {
  return async (rows, topK) => {
    const matches = new Map<number, { id: string; probability: number; text: string }[]>();
    const nearest = new Map<number, { id: string; text: string }>();
    const flagged: EntryMatch[] = [];
    async function ask(chunk: number[]): Promise<number> {
      const { outcomes } = await client.searchEntriesBatch({
        collection: search.collection,
        options: { ...search.options, omitPayloads: true },
        texts: chunk.map((row) => rows[row].text),
        topK,
      });
      for (const [index, { matches: found, failure }] of outcomes.entries()) {
        rows[chunk[index]].error = failure?.message;
        flagged.push(...found.filter(({ flags }) => flags.length > 0));
        const shown = found.map(({ entry, probability }) => ({
          id: entry?.id ?? '',
          probability,
          text: entry?.text ?? '',
        }));
        if (!failure) matches.set(chunk[index], shown);
      }
      const missed = chunk.filter((row) => matches.get(row)?.length === 0);
      if (missed.length === 0) return chunk.length;
      // By vector alone, which reads no pair.
      const options = {
        ...search.options,
        same: '',
        fast: true,
        compare: CompareOptions.create({ ...search.options.compare, threshold: 0 }),
      };
      const misses = await client.searchEntriesBatch({
        ...search,
        options,
        texts: missed.map((row) => rows[row].text),
        topK: 1,
      });
      for (const [index, { matches: found }] of misses.outcomes.entries())
        if (found[0]?.entry) nearest.set(missed[index], { id: found[0].entry.id, text: found[0].entry.text });
      return chunk.length;
    }
    const sound = [...rows.keys()].filter((row) => !rows[row].error);
    const chunks = inChunks(sound, (row) => rows[row].text, VERIFIED_PER_CALL);
    let done = 0;
    for await (const size of mapInOrder(chunks, 2, ask))
      onProgress({ phase: 'Searching', done: (done += size), total: sound.length });
    return { matches, nearest, work: { flagged } };
  };
}
