// What a caller sends to a collection: names, entries, batches and filters.
import { acceptText } from '@samesay/compare';
import { isName, keyOf, NAME_RULE } from '@samesay/nats';
import type { Entry, MetadataFilter } from '@samesay/proto';
import { checkLimit, SamesayError, setting } from '@samesay/system';
import type { AcceptedEntry } from './entry-bucket';
import { checkLifetime } from './retention';

export type EntryTest = (entry: AcceptedEntry) => boolean;

const MADE_ID_DIGITS = 24;

export const metadataKey = (metadata: Entry['metadata']): string =>
  JSON.stringify(Object.entries(metadata).sort(([x], [y]) => (x < y ? -1 : 1)));

/** It fails its item alone, whatever its kind. */
export class ItemError extends SamesayError {}

/** What the work gives, or the error of its one item. An error of the service is thrown, and fails the whole call. */
export async function orItemError<Result>(work: () => Result | Promise<Result>): Promise<Result | SamesayError> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof ItemError) return error;
    if (error instanceof SamesayError && (error.kind === 'invalid-input' || error.kind === 'too-large')) return error;
    throw error;
  }
}

export function checkName(name: string): void {
  const shown = JSON.stringify(name.slice(0, 100));
  if (!isName(name)) throw new SamesayError('invalid-input', `${shown} cannot name a collection. ${NAME_RULE}`);
}

/** The entry as it will be stored: as given, with an id if it had none. */
export function acceptEntry({ id, text, metadata, payload, ttlSeconds, expireTime }: Entry): AcceptedEntry {
  acceptText(text, 'to add');
  checkLimit('SAMESAY_MAX_ID_CHARACTERS', [...id].length, 'Shorten it');
  const bytes = Object.entries(metadata).reduce((sum, pair) => sum + Buffer.byteLength(pair.join('')), 0);
  checkLimit('SAMESAY_MAX_METADATA_BYTES', bytes, "Give what searches do not filter by as the entry's `payload`");
  if (Object.hasOwn(metadata, ''))
    throw new SamesayError('invalid-input', 'A key of the metadata is empty. Give it a name.');
  checkLimit('SAMESAY_MAX_PAYLOAD_BYTES', Buffer.byteLength(payload ?? ''), 'Shorten it');
  checkLifetime(ttlSeconds);
  const ends = [expireTime?.getTime() ?? Infinity, ttlSeconds ? Math.round(Date.now() + 1000 * ttlSeconds) : Infinity];
  const expiresAt = Math.min(...ends);
  if (Number.isNaN(expiresAt))
    throw new SamesayError('invalid-input', "The entry's `expireTime` is no time. Correct it.");
  return {
    id: id || keyOf(metadataKey(metadata) + text).slice(0, MADE_ID_DIGITS),
    text,
    metadata,
    ...(payload && { payload }),
    ...(expiresAt < Infinity && { expiresAt }),
  };
}

export function checkBatchSize(texts: string[]): void {
  checkLimit('SAMESAY_MAX_BATCH_ENTRIES', texts.length, 'Send smaller batches');
  // A text over its own limit fails alone, and costs nothing.
  const longest = setting('SAMESAY_MAX_TEXT_CHARACTERS');
  const characters = texts.reduce((sum, { length }) => (length <= longest ? sum + length : sum), 0);
  checkLimit('SAMESAY_MAX_BATCH_CHARACTERS', characters, 'Send smaller batches');
}

export function checkEntryCount(entries: number): void {
  checkLimit('SAMESAY_MAX_COLLECTION_ENTRIES', entries, 'Delete some, use several collections');
}

const NUMBER: RegExp = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;

/** Gives a value's sign against the bound, or NaN if the two cannot be compared. */
function against(bound: string): (value: string) => number {
  if (NUMBER.test(bound)) return (value) => (NUMBER.test(value) ? Number(value) - Number(bound) : NaN);
  return (value) => (value === bound ? 0 : value < bound ? -1 : 1);
}

function testOf({ key, oneOf, noneOf, atLeast, atMost, above, below }: MetadataFilter): EntryTest {
  const [wanted, unwanted] = [new Set(oneOf), new Set(noneOf)];
  const [low, high, under, over] = [atLeast, atMost, above, below].map((bound) =>
    bound === undefined ? undefined : against(bound),
  );
  const needsKey = wanted.size > 0 || Boolean(low ?? high ?? under ?? over);
  if (key === '' || (!needsKey && unwanted.size === 0)) {
    const remedy = 'Give each a key and one of one_of, none_of, at_least, at_most, above and below.';
    throw new SamesayError('invalid-input', `A filter has no ${key === '' ? 'key' : 'test'}. ${remedy}`);
  }
  return ({ metadata }) => {
    if (!Object.hasOwn(metadata, key)) return !needsKey;
    const value = metadata[key];
    if (unwanted.has(value) || (wanted.size > 0 && !wanted.has(value))) return false;
    if ((under && !(under(value) > 0)) || (over && !(over(value) < 0))) return false;
    return (!low || low(value) >= 0) && (!high || high(value) <= 0);
  };
}

export function entryTest(filters: MetadataFilter[]): EntryTest {
  checkLimit('SAMESAY_MAX_SEARCH_FILTERS', filters.length, 'Put the values of one key in one filter');
  const tests = filters.map(testOf);
  return (entry) => tests.every((test) => test(entry));
}
