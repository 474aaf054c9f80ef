import { existsSync } from 'node:fs';
import { AGAINST_OPTIONS, findInTable, matchTable, openTextTable, type MatchSummary } from '@samesay/dedupe';
import { SearchOptions, type MetadataFilter, type TextTableOptions } from '@samesay/proto';
import { findInCollection } from '@samesay/sdk';
import { configure, option, under, type Command, type FlagsOf } from '../command';
import { withCollections } from '../connections/collections';
import { runOnServer, type JobRequest } from '../connections/jobs';
import { uploadOfPaths } from '../connections/upload';
import {
  badUsage,
  checkSummaryOutput,
  collect,
  compareOptions,
  fileFormatOptions,
  positive,
  resultOutput,
  rowCommandOptions,
} from '../options';
import { counted, failedRows, whole } from '../terminal/format';
import { printSummary, warnOfVerdicts } from '../terminal/output';
import { note, showCount } from '../terminal/progress';
import {
  checkLabelsOption,
  describeWork,
  labelsOption,
  matchingHere,
  matchingOf,
  matchingOptions,
  textColumnsOf,
} from './dedupe';

const FILE_ONLY_FLAGS: string[] = [
  'clean',
  'within',
  'againstColumn',
  'againstId',
  'labels',
  'json',
  'precision',
  'device',
];

export const topOption = option('--top <n>', 'the most matches for a text (default: 5)', positive);
export const unmatchedOnlyOption = option('--unmatched-only', 'leave out the rows that have a match');
export const removedOption = option('--removed <file>', 'also write the rows that have a match here');
export const matchOptions = [
  topOption,
  unmatchedOnlyOption,
  matchingOptions,
  under('Reading the file:', [
    option('--against-column <column>', 'column of the text in the other file (default: as --column)', collect),
    option('--against-id <column>', 'names a row of the other file (default: id, else its number)'),
  ]),
  fileFormatOptions,
] as const;

type Flags = FlagsOf<[typeof matchOptions, typeof removedOption, typeof labelsOption, typeof rowCommandOptions]> & {
  against: string;
};
type SearchFlags = Partial<Flags> & { where?: MetadataFilter[] };

export function define(command: Command<[files: string[]]>): void {
  configure(command, 'train.csv --against test.csv --same passage --unmatched-only --out clean.csv', [
    option('--against <file>', 'the file or folder to look in, or collection:NAME').makeOptionMandatory(),
    matchOptions,
    removedOption,
    labelsOption,
    rowCommandOptions,
  ]).action(async (files, flags) => {
    const collection = collectionOf(flags.against);
    const unused = collection && FILE_ONLY_FLAGS.find((name) => name in flags);
    if (unused)
      throw badUsage(
        `\`${unused}\` applies to two files, and "${collection}" is taken as a collection. Leave the option out, or give --against a file.`,
      );
    if (collection) return matchInCollection(collection, files, flags);
    checkSummaryOutput(flags);
    checkLabelsOption(flags);
    if (flags.against === '-') throw badUsage('--against cannot read standard input. Give it a file.');
    const summary: MatchSummary = flags.server
      ? await runOnServer(files, flags, matchJob(flags))
      : await matchHere(files, flags);
    printSummary(flags, summary, describeMatch);
  });
}

/** A bare word that names no file is a collection too. */
function collectionOf(against: string): string | undefined {
  if (existsSync(against)) return undefined;
  return /^collection:(.+)$/.exec(against)?.[1] ?? /^\w[\w-]*$/.exec(against)?.[0];
}

export function searchOf(flags: SearchFlags): SearchOptions {
  return SearchOptions.create({ ...flags, compare: compareOptions(flags.model ?? '', flags), filters: flags.where });
}

function wantedOf(flags: SearchFlags): { topK: number; unmatchedOnly: boolean } {
  return { topK: flags.top ?? 0, unmatchedOnly: flags.unmatchedOnly ?? false };
}

/** Also the action of `collections match`. */
export async function matchInCollection(collection: string, files: string[], flags: SearchFlags): Promise<void> {
  const data = await openTextTable(files, flags, textColumnsOf(flags));
  data.table.notes.forEach(note);
  const output = resultOutput(flags, files);
  const search = { collection, options: searchOf(flags) };
  // The collection takes from each text what its sense leaves out.
  const reading = { plan: { clean: false, sense: 'meaning' as const } };
  const summary = await withCollections(flags, (client) =>
    matchTable(data, findInCollection(client, search, showCount), wantedOf(flags), output, reading),
  );
  warnOfVerdicts(summary.flagged);
  note(describeMatch(summary));
}

function againstColumnsOf(flags: Flags): Omit<TextTableOptions, 'table'> {
  return textColumnsOf({ column: flags.againstColumn ?? flags.column, within: flags.within, id: flags.againstId });
}

export function matchJob(flags: Omit<Flags, 'format'>): JobRequest {
  const { fileName, parts } = uploadOfPaths(flags.against);
  return {
    header: ({ model, table, ...formats }) => ({
      match: {
        options: matchingOf(model, flags),
        data: { table, ...textColumnsOf(flags) },
        // The options on the format are for the first file. That of the other is detected.
        against: { table: { fileName, parts }, ...againstColumnsOf(flags) },
        ...formats,
        topK: flags.top,
        unmatchedOnly: flags.unmatchedOnly,
      },
    }),
    otherFiles: { against: flags.against },
  };
}

async function matchHere(files: string[], flags: Flags): Promise<MatchSummary> {
  const data = await openTextTable(files, flags, textColumnsOf(flags));
  const against = await openTextTable(flags.against, {}, againstColumnsOf(flags), AGAINST_OPTIONS);
  [...data.table.notes, ...against.table.notes].forEach(note);
  const output = resultOutput(flags, files.concat(flags.against, flags.labels ?? []));
  return matchingHere(flags, (run) => matchTable(data, findInTable(against, run), wantedOf(flags), output, run));
}

export function describeMatch(summary: MatchSummary): string {
  const { rows, matched, errors, againstErrors = 0 } = summary;
  const skipped = againstErrors > 0 ? ` ${counted(againstErrors, 'row')} of the other file could not be compared.` : '';
  return [
    `${counted(rows, 'row')}, ${whole(matched)} with a match.${failedRows(errors, 'compared')}${skipped}`,
    ...describeWork(summary),
  ].join('\n');
}
