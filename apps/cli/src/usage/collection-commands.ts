import { InvalidArgumentError, type Command } from 'commander';
import type { MetadataFilter } from '@samesay/proto';
import type * as files from '../commands/collection-files';
import type * as copies from '../commands/collection-exports';
import type * as work from '../commands/collections';
import {
  collect,
  command,
  positive,
  withFileFormat,
  withJson,
  withModel,
  withOutput,
  withServer,
  withSense,
} from './options';

const load = (): Promise<typeof work> => import('../commands/collections');
const loadFiles = (): Promise<typeof files> => import('../commands/collection-files');
const loadExports = (): Promise<typeof copies> => import('../commands/collection-exports');

function keyValue(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, key, value] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  if (key === undefined) throw new InvalidArgumentError('Give KEY=VALUE.');
  return { ...earlier, [key]: value };
}

/** Several values for one key with "=" mean any of them. */
function filter(text: string, earlier: MetadataFilter[] = []): MetadataFilter[] {
  const [, key, operator, value] = /^([^=]*?)([!<>]?=)(.*)$/s.exec(text) ?? [];
  if (!key) throw new InvalidArgumentError('Give KEY=VALUE, KEY!=VALUE, KEY>=VALUE or KEY<=VALUE.');
  const same = earlier.find((other) => operator === '=' && other.key === key && other.oneOf.length > 0);
  const tests: Record<string, Partial<MetadataFilter>> = {
    '=': { oneOf: [...(same?.oneOf ?? []), value] },
    '!=': { noneOf: [value] },
    '>=': { atLeast: value },
    '<=': { atMost: value },
  };
  return [...earlier.filter((other) => other !== same), { key, oneOf: [], noneOf: [], ...tests[operator] }];
}

function withFilters(target: Command): Command {
  return target.option(
    '--where <test>',
    'only entries whose metadata passes, as in team=web; also != >= <=; repeatable',
    filter,
  );
}

function withSearch(target: Command): Command {
  withSense(target).option('--candidates <n>', 'how many nearest entries to consider', positive);
  return withFilters(target);
}

function withTop(target: Command): Command {
  return target.option('--top <n>', 'the most matches for a text (default: 5)', positive);
}

function withTextColumns(target: Command): Command {
  return target
    .optionsGroup('Reading the file:')
    .option('--column <column>', 'column of the text, by name or number; repeat it to join several', collect);
}

export function addCollectionCommands(program: Command): void {
  const parent = command(
    program,
    'collections',
    'keep texts, and search them for duplicates',
    'collections search tickets "The pump has failed"',
  );
  const plain = (usage: string, description: string, example: string): Command =>
    withServer(
      command(parent, usage, description, `collections ${example}`),
      "use this gateway instead of this machine's NATS",
    );
  const define: typeof plain = (...parts) => withJson(plain(...parts));

  withModel(define('create <name>', "make an empty collection, bound to a model's sentence encoder", 'create tickets'))
    .option('--allow-existing', 'succeed if it is already there, with that encoder')
    .action(async (name, flags) => (await load()).create(name, flags));
  define('list', 'list the collections', 'list').action(async (flags) => (await load()).list(flags));
  define('show <name>', 'show a collection and count its entries', 'show tickets').action(async (name, flags) =>
    (await load()).show(name, flags),
  );

  const add = define(
    'add <name> [file]',
    "add or replace a file's rows, or one --text; - is standard input",
    'add tickets new.csv --if-new --same request --out added.csv',
  )
    .option('--text <text>', 'add this text instead of a file')
    .option('--id <column|id>', 'the column of ids (default: id), or with --text the id (default: made from the entry)')
    .option('--meta <key=value>', 'metadata for every entry; repeatable', keyValue)
    .option('--if-new', 'leave out each text that has a duplicate in the collection');
  withTextColumns(withSearch(withOutput(add)))
    .option('--meta-column <column>', 'a column to keep as metadata; repeatable (default: all the others)', collect)
    .option('--no-meta-columns', 'keep no column as metadata');
  withFileFormat(add).action(async (name, file, flags) => (await loadFiles()).add(name, file, flags));

  withSearch(
    withTop(define('search <name> <text>', "find a text's duplicates", 'search tickets "Pump 3 failed"')),
  ).action(async (name, text, flags) => (await load()).search(name, text, flags));
  const match = plain(
    'match <name> <file>',
    'find the duplicates of each row of a file',
    'match tickets new.csv',
  ).option('--unmatched-only', 'leave out the rows that have a match');
  withFileFormat(withTextColumns(withSearch(withTop(withOutput(match))))).action(async (name, file, flags) =>
    (await loadFiles()).match(name, file, flags),
  );

  define('get <name> <id>', 'show one entry', 'get tickets 007').action(async (name, id, flags) =>
    (await load()).get(name, id, flags),
  );
  withFilters(
    withOutput(plain('entries <name>', 'write the entries as a table, by id', 'entries tickets --where team=web')),
  )
    .option('--after <id>', 'start after this id')
    .option('--limit <n>', 'write at most this many', positive)
    .action(async (name, flags) => (await loadFiles()).entries(name, flags));
  define('delete <name> <ids...>', 'delete entries', 'delete tickets 007 008').action(async (name, ids, flags) =>
    (await load()).remove(name, ids, flags),
  );

  plain('export <name>', 'write a collection with its vectors, as JSON Lines', 'export tickets --out tickets.jsonl.gz')
    .option('--out <file>', 'write here instead of to standard output')
    .action(async (name, flags) => (await loadExports()).exportTo(name, flags));
  define('restore <name> <file>', 'make a new collection from an export', 'restore tickets tickets.jsonl.gz').action(
    async (name, file, flags) => (await loadExports()).restore(name, file, flags),
  );
  define('drop <name>', 'remove a collection with all its entries', 'drop tickets').action(async (name, flags) =>
    (await load()).drop(name, flags),
  );
}
