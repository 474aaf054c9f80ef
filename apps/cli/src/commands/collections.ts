import { InvalidArgumentError } from '@commander-js/extra-typings';
import { flagName } from '@samesay/compare';
import { openTextTable } from '@samesay/dedupe';
import type { AddOutcome, Collection, Entry, EntryMatch, MetadataFilter } from '@samesay/proto';
import { addEntries, addRows, entryReader, readExport, statusName, writeExport, type AddTarget } from '@samesay/sdk';
import { fromFailure } from '@samesay/system';
import { createTableWriter, openDestination, outputFormat, type Row } from '@samesay/tables';
import { configure, option, subcommands, under, type Command, type FlagsOf } from '../command';
import { withCollections } from '../connections/collections';
import {
  badUsage,
  collect,
  count,
  duplicateOptions,
  fileFormatOptions,
  jsonOption,
  modelOption,
  natsOrServerOption,
  outOption,
  outputOptions,
  positive,
  textColumnOption,
  type CommonFlags,
} from '../options';
import { spellFlags } from '../terminal/flag-names';
import { columns, figure, oneLine, timestamp, whole } from '../terminal/format';
import { print, warnOfVerdicts } from '../terminal/output';
import { note, showCount } from '../terminal/progress';
import { textColumnsOf } from './dedupe';
import { matchInCollection, removedOption, searchOf, topOption, unmatchedOnlyOption } from './match';

const whereOption = option(
  '--where <test>',
  'only entries whose metadata passes, as in team=web; also != > >= < <=; repeatable',
  filter,
);
const searchOptions = [
  whereOption,
  duplicateOptions,
  option('--candidates <n>', 'how many nearest entries to consider', positive),
] as const;

const addOptions = [
  option('--text <text>', 'add this text instead of a file'),
  option('--id <column|id>', 'the column of ids (default: id), or with --text the id (default: made from the entry)'),
  option('--meta <key=value>', 'metadata for every entry; repeatable', keyValue),
  option('--payload <text>', 'with --text: what to store and return with it, such as an answer'),
  option('--ttl <time>', 'the entries expire after this long, as in 90s, 15m, 12h or 7d', lifetime),
  outputOptions,
  option('--if-new', 'leave out each text that has a duplicate in the collection'),
  searchOptions,
  textColumnOption,
  under('Reading the file:', [
    option('--meta-column <column>', 'a column to keep as metadata; repeatable (default: all the others)', collect),
    option('--payload-column <column>', 'a column to store and return with each entry, such as an answer'),
    option('--no-meta-columns', 'keep no column as metadata'),
  ]),
  fileFormatOptions,
] as const;

type AddFlags = FlagsOf<typeof addOptions> & CommonFlags;

const IF_NEW_FLAGS: (keyof AddFlags)[] = ['same', 'fast', 'candidates', 'where', 'threshold', 'full', 'thorough'];
const ADD_COLUMNS: string[] = ['entry_id', 'status', 'duplicate_of', 'probability', 'error'];
const FAILURES_SHOWN = 10;

export function define(command: Command): void {
  configure(command, 'search tickets "The pump has failed"');
  defineCollectionCommands(command.commandsGroup('Collections:'));
  defineEntryCommands(command.commandsGroup('Their entries:'));
}

function defineCollectionCommands(command: Command): void {
  const add = subcommands(command, [jsonOption, natsOrServerOption]);
  const addWithoutJson = subcommands(command, [natsOrServerOption]);

  add('create <name>', "make an empty collection, bound to a model's sentence encoder", 'tickets', [
    modelOption,
    option('--ttl <time>', 'entries expire this long after they were written, as in 15m or 7d; 0 for never', lifetime),
    option('--max-entries <n>', 'past this many entries, the oldest go; 0 for no limit', count),
    option('--allow-existing', 'succeed if it is already there with that encoder, and set the limits given'),
  ]).action(async (name, flags) => {
    const { model = '', allowExisting = false, ttl: ttlSeconds, maxEntries } = flags;
    const request = { name, model, allowExisting, ttlSeconds, maxEntries };
    const { collection } = await withCollections(flags, (client) => client.createCollection(request));
    print(
      flags,
      collection,
      () => `Collection ${name} is ready, with vectors of ${collection?.encoder?.name}.${describeLimits(collection)}`,
    );
  });

  add('list', 'list the collections', '').action(async (flags) => {
    const { collections } = await withCollections(flags, (client) => client.listCollections({}));
    const rows = collections.map(({ name, encoder, createTime }) => [name, encoder?.name ?? '', timestamp(createTime)]);
    print(flags, collections, () =>
      rows.length > 0 ? columns([['name', 'sentence encoder', 'created'], ...rows]) : 'There are no collections.',
    );
  });

  add('show <name>', 'show a collection and count its entries', 'tickets').action(async (name, flags) => {
    printCollection(flags, await withCollections(flags, (client) => client.getCollection({ name })));
  });

  add('drop <name>', 'remove a collection with all its entries', 'tickets').action(async (name, flags) => {
    await withCollections(flags, (client) => client.dropCollection({ name }));
    print(flags, { dropped: name }, () => `Dropped the collection ${name}.`);
  });

  addWithoutJson(
    'export <name>',
    'write a collection with its vectors, as JSON Lines',
    'tickets --out tickets.jsonl.gz',
    [outOption],
  ).action(async (name, flags) => {
    const destination = await openDestination(flags.out, []);
    await withCollections(flags, (client) => writeExport(client, name, destination, showCount)).finally(
      destination.abort,
    );
  });

  add('restore <name> <file>', 'make a new collection from an export', 'tickets tickets.jsonl.gz').action(
    async (name, file, flags) => {
      const requests = await readExport(file, name, showCount);
      printCollection(flags, await withCollections(flags, (client) => client.restoreCollection(requests)));
    },
  );
}

function defineEntryCommands(command: Command): void {
  const add = subcommands(command, [jsonOption, natsOrServerOption]);
  const addWithoutJson = subcommands(command, [natsOrServerOption]);

  add(
    'add <name> [files...]',
    "add or replace a file's rows, or one --text; - is standard input",
    'tickets new.csv --if-new --same request --out added.csv',
    addOptions,
  ).action((collection, files, flags) => {
    const unused = flags.ifNew ? undefined : IF_NEW_FLAGS.find((flag) => flags[flag] !== undefined);
    if (unused) throw badUsage(`--${unused} says what counts as a duplicate. Give it with --if-new.`);
    if (files.length > 0 ? flags.payload : flags.payloadColumn)
      throw badUsage('Give --payload with --text, and --payload-column with a file.');
    const target = { collection, model: flags.model ?? '', ifNew: flags.ifNew && searchOf(flags) };
    if (files.length > 0 && flags.text === undefined) return addFile(target, files, flags);
    if (files.length === 0 && flags.text !== undefined) return addText(target, flags.text, flags);
    throw badUsage('Give either a file or --text.');
  });

  add('search <name> <text>', "find a text's duplicates", 'tickets "Pump 3 failed"', [topOption, searchOptions]).action(
    async (collection, text, flags) => {
      const request = { collection, text, options: searchOf(flags), topK: flags.top ?? 0 };
      const { matches } = await withCollections(flags, (client) => client.searchEntries(request));
      warnOfVerdicts(matches);
      print(flags, matches.map(matchData), () => describeMatches(matches));
    },
  );

  addWithoutJson('match <name> <files...>', 'find the duplicates of each row of a file', 'tickets new.csv', [
    outputOptions,
    topOption,
    unmatchedOnlyOption,
    removedOption,
    searchOptions,
    textColumnOption,
    fileFormatOptions,
  ]).action(matchInCollection);

  add('get <name> <id>', 'show one entry', 'tickets 007').action(async (collection, id, flags) => {
    const entry = (await withCollections(flags, (client) => client.getEntry({ collection, id }))).entry as Entry;
    const expiry = entry.expireTime ? [['expires', timestamp(entry.expireTime)]] : [];
    const rows = [['id', entry.id], ...expiry, ...Object.entries(entry.metadata)].map((row) => row.map(oneLine));
    print(flags, entry, () => [columns(rows), entry.text, entry.payload].filter(Boolean).join('\n\n'));
  });

  addWithoutJson('entries <name>', 'write the entries as a table, by id', 'tickets --where team=web', [
    whereOption,
    option('--after <id>', 'start after this id'),
    option('--limit <n>', 'write at most this many', positive),
    outputOptions,
  ]).action(async (collection, flags) => {
    const { out, where: filters = [], after: afterId = '', limit = 0 } = flags;
    const format = outputFormat({ ...flags, input: { format: 'jsonl' } });
    await withCollections(flags, async (client) => {
      const { payloadCount, expiringCount } = await client.getCollection({ name: collection });
      const isCache = Boolean(payloadCount ?? expiringCount);
      const names = ['id', 'text', 'metadata', ...(isCache ? ['payload', 'expire_time'] : [])];
      const writer = await createTableWriter({ out, format, columns: names, inputs: [] });
      try {
        for await (const { entries } of client.listEntries({ collection, filters, afterId, limit }))
          for (const { id, text, metadata, payload, expireTime } of entries)
            await writer.write([id, text, metadata, payload, expireTime?.toISOString()].slice(0, names.length));
        await writer.commit();
      } finally {
        await writer.abort();
      }
    });
  });

  add('delete <name> [ids...]', 'delete entries, by id or by their metadata', 'tickets 007 008', [whereOption]).action(
    async (collection, ids, flags) => {
      const { where: filters = [] } = flags;
      if (ids.length === 0 && filters.length === 0)
        throw badUsage('Give the ids of the entries to delete, or --where.');
      const { deletedIds } = await withCollections(flags, (client) =>
        client.deleteEntries({ collection, ids, filters }),
      );
      const missing = filters.length > 0 ? [] : ids.filter((id) => !deletedIds.includes(id));
      if (missing.length > 0)
        note(`Warning: there was no entry ${missing.map((id) => JSON.stringify(id)).join(', ')}.`);
      print(flags, { deletedIds }, () => `${whole(deletedIds.length)} deleted.`);
    },
  );
}

const SECONDS: Record<string, number> = { d: 86_400, h: 3600, m: 60, s: 1 };

/** In seconds. */
function lifetime(text: string): number {
  const [, amount, unit = 's'] = /^(\d+(?:\.\d+)?)([dhms])?$/.exec(text) ?? [];
  if (amount === undefined) throw new InvalidArgumentError('Give a time such as 90s, 15m, 12h or 7d.');
  return Number(amount) * SECONDS[unit];
}

function describeLimits({ ttlSeconds, maxEntries }: Partial<Collection> = {}): string {
  const [unit, seconds] = Object.entries(SECONDS).find(([, length]) => (ttlSeconds ?? 0) % length === 0) ?? ['s', 1];
  const expiry = ttlSeconds ? ` Entries expire after ${ttlSeconds / seconds}${unit}.` : '';
  return expiry + (maxEntries ? ` It keeps the latest ${whole(maxEntries)}.` : '');
}

/** Several values for one key with "=" mean any of them. */
function filter(text: string, earlier: MetadataFilter[] = []): MetadataFilter[] {
  const [, key, operator, value] = /^([^=]*?)([!<>]?=)(.*)$/s.exec(text) ?? /^([^<>]*)([<>])(.*)$/s.exec(text) ?? [];
  if (!key) throw new InvalidArgumentError('Give KEY=VALUE, or a test with !=, >, >=, < or <=.');
  const same = earlier.find((other) => operator === '=' && other.key === key && other.oneOf.length > 0);
  const tests: Record<string, Partial<MetadataFilter>> = {
    '=': { oneOf: [...(same?.oneOf ?? []), value] },
    '!=': { noneOf: [value] },
    '>=': { atLeast: value },
    '<=': { atMost: value },
    '>': { above: value },
    '<': { below: value },
  };
  return [...earlier.filter((other) => other !== same), { key, oneOf: [], noneOf: [], ...tests[operator] }];
}

function keyValue(text: string, earlier: Record<string, string>): Record<string, string> {
  const [, key, value] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  if (key === undefined) throw new InvalidArgumentError('Give KEY=VALUE.');
  return { ...earlier, [key]: value };
}

async function addText(target: AddTarget, text: string, flags: AddFlags): Promise<void> {
  const entry = { id: flags.id ?? '', text, metadata: flags.meta ?? {}, payload: flags.payload, ttlSeconds: flags.ttl };
  const [{ id, status, duplicate, failure }] = await withCollections(flags, (client) =>
    addEntries(client, { ...target, ifNew: target.ifNew && { ...target.ifNew, omitPayloads: false } }, [entry]),
  );
  if (failure) throw fromFailure(failure);
  if (duplicate) warnOfVerdicts([duplicate]);
  print(flags, { id, status: statusName(status), duplicate: duplicate && matchData(duplicate) }, () =>
    duplicate ? `Not added, since it has a duplicate:\n${describeMatches([duplicate])}` : `${statusName(status)} ${id}`,
  );
}

async function addFile(target: AddTarget, files: string[], flags: AddFlags): Promise<void> {
  const data = await openTextTable(files, flags, textColumnsOf(flags));
  const { table } = data;
  table.notes.forEach(note);
  const entryOf = await entryReader(data, flags);
  const { out, format } = flags;
  const columns = [...table.columns, ...ADD_COLUMNS];
  const writer =
    out === undefined
      ? undefined
      : await createTableWriter({
          out,
          format,
          input: table,
          columns,
          inputs: files,
          types: { probability: { kind: 'float' } },
        });

  const counts = { added: 0, replaced: 0, unchanged: 0, duplicate: 0, failed: 0 };
  const flagged: EntryMatch[] = [];
  let rows = 0;
  async function record(
    { line, file, cells, problem }: Row,
    { id, duplicate, failure, ...outcome }: AddOutcome,
  ): Promise<void> {
    const status = failure ? 'failed' : statusName(outcome.status);
    const error = problem ?? failure?.message;
    counts[status]++;
    if (error && counts[status] <= FAILURES_SHOWN)
      note(`Line ${line}${file ? ` of ${file}` : ''} was not added. ${error}`);
    if (duplicate?.flags.length) flagged.push(duplicate);
    const added = [id, status, duplicate?.entry?.id, duplicate?.probability, error && spellFlags(error)];
    await writer?.write([...cells, ...added]);
    showCount({ phase: 'Adding', done: ++rows, total: table.progress().total });
  }
  await withCollections(flags, async (client) => {
    for await (const [row, outcome] of addRows(client, target, table.rows, entryOf)) await record(row, outcome);
    await writer?.commit();
  }).finally(writer?.abort);

  warnOfVerdicts(flagged);
  if (counts.failed > FAILURES_SHOWN && !writer) note('More rows were not added. --out gives the reason for each.');
  const shown = Object.entries(counts).filter(([status, count]) => count > 0 || status === 'added');
  const text = `${shown.map(([status, count]) => `${whole(count)} ${status}`).join(', ')}.`;
  if (out === '-') note(text);
  else print(flags, { rows, ...counts }, () => text);
}

function matchData({ entry, probability, cosine, flags }: EntryMatch): object {
  return { ...entry, probability, cosine, flags: flags.map(flagName) };
}

function printCollection(
  flags: CommonFlags,
  { collection, entryCount }: { collection?: Collection; entryCount: number },
): void {
  const entries = `${whole(entryCount)} ${entryCount === 1 ? 'entry' : 'entries'}`;
  const text = `Collection ${collection?.name}: ${entries}, with vectors of ${collection?.encoder?.name}.${describeLimits(collection)}`;
  print(flags, { ...collection, entryCount }, () => text);
}

function describeMatches(matches: EntryMatch[]): string {
  const rows = matches.map(({ entry, probability }) =>
    [figure(probability), entry?.id ?? '', entry?.text ?? ''].map(oneLine),
  );
  return rows.length > 0 ? columns([['probability', 'id', 'text'], ...rows]) : 'There are no duplicates.';
}
