import {
  dedupeTable,
  openTextTable,
  readLabelFile,
  startRun,
  type DedupePreview,
  type DedupeSummary,
  type MatchingRun,
  type MatchSummary,
  type ShownRow,
} from '@samesay/dedupe';
import { DedupeJob, type MatchingOptions, type TextTableOptions } from '@samesay/proto';
import { configure, option, under, type Command, type FlagsOf } from '../command';
import { withEmbedded } from '../connections/embedded';
import { runOnServer, type JobRequest } from '../connections/jobs';
import {
  badUsage,
  checkSummaryOutput,
  compareOptions,
  duplicateOptions,
  fileFormatOptions,
  positive,
  resultOutput,
  rowCommandOptions,
  textColumnOption,
  type MachineFlags,
} from '../options';
import { columns, counted, duration, failedRows, figure, oneLine, whole } from '../terminal/format';
import { print, printSummary, warnOfFlags } from '../terminal/output';
import { note, showCount } from '../terminal/progress';

const LINE_CHARACTERS = 100;
/** Shared with `match`. */
export const matchingOptions = [
  option('--clean', 'drop HTML, greetings, signatures, quoted replies and lines repeated across the file'),
  duplicateOptions,
  option('--candidates <n>', 'how many nearest texts to consider for each', positive),
  option('--restart', 'use nothing that an earlier run on these texts has kept'),
  textColumnOption,
  under('Reading the file:', [option('--within <column>', 'compare only rows that agree in this column')]),
] as const;

export const labelsOption = option(
  '--labels <file>',
  'obey the decisions in this file, such as one from "labels export"',
);

export const dedupeOptions = [
  option('--keep <rule>', 'the row a group keeps: first (default), last, longest, shortest, min:COLUMN, max:COLUMN'),
  option('--kept-only', 'leave out the duplicates'),
  option('--sample <rows>', 'preview the texts, the groups and the time on this many rows; writes no rows', positive),
  matchingOptions,
  under('Reading the file:', [option('--id <column>', 'names a row in duplicate_of (default: id, else its number)')]),
  fileFormatOptions,
] as const;

type Flags = FlagsOf<typeof dedupeOptions>;
type MatchingFlags = FlagsOf<typeof matchingOptions> & MachineFlags & { id?: string; labels?: string };

const removedOption = option(
  '--removed <file>',
  'also write the duplicates here, each with its original and the reason',
);

export function define(command: Command<[files: string[]]>): void {
  configure(command, 'tickets.csv --same request --out grouped.csv', [
    dedupeOptions,
    removedOption,
    labelsOption,
    rowCommandOptions,
  ]).action(async (files, flags) => {
    if (!flags.sample) checkSummaryOutput(flags);
    checkLabelsOption(flags);
    const summary: DedupeSummary = flags.server
      ? await runOnServer(files, flags, dedupeJob(flags))
      : await dedupeHere(files, flags);
    if (flags.sample) print(flags, summary, () => describeDedupe(summary));
    else printSummary(flags, summary, describeDedupe);
  });
}

export function checkLabelsOption({ labels, server }: { labels?: string; server?: string }): void {
  if (labels && server)
    throw badUsage(
      'A server obeys its own labels. Give it these with "samesay labels import", and leave out --labels.',
    );
}

export function dedupeJob(flags: Flags): JobRequest {
  const { keep, keptOnly, sample } = flags;
  return {
    header: ({ model, table, ...formats }) => ({
      dedupe: {
        options: matchingOf(model, flags),
        data: { table, ...textColumnsOf(flags) },
        ...formats,
        keep,
        keptOnly,
        sample,
      },
    }),
  };
}

async function dedupeHere(
  files: string[],
  flags: Flags & FlagsOf<[typeof rowCommandOptions, typeof removedOption, typeof labelsOption]>,
): Promise<DedupeSummary> {
  const data = await openTextTable(files, flags, textColumnsOf(flags));
  data.table.notes.forEach(note);
  const job = DedupeJob.create(flags);
  const output = resultOutput(flags, files.concat(flags.labels ?? []));
  return matchingHere(flags, (run) => dedupeTable(data, job, output, run));
}

export function matchingOf(model: string, flags: MatchingFlags): MatchingOptions {
  const { same = '', fast = false, clean = false, candidates = 0, restart = false } = flags;
  return { compare: compareOptions(model, flags), same, fast, clean, candidates, restart };
}

export function textColumnsOf({ column = [], within = '', id = '' }: MatchingFlags): Omit<TextTableOptions, 'table'> {
  return { columns: column, within, id };
}

export async function matchingHere<Summary extends Pick<MatchSummary, 'flags' | 'notEnglish'>>(
  flags: MatchingFlags,
  work: (run: MatchingRun) => Promise<Summary>,
): Promise<Summary> {
  const model = flags.model ?? '';
  const { decisions, notes = [] } = flags.labels ? await readLabelFile(flags.labels) : {};
  notes.forEach(note);
  return withEmbedded(flags, [model], async (embedded) => {
    const run = await startRun(matchingOf(model, flags), embedded, { onProgress: showCount });
    const summary = await work({ ...run, decisions });
    const pairsByFlag = { ...summary.flags };
    // The summary warns of the texts.
    if (summary.notEnglish) delete pairsByFlag['not-english'];
    warnOfFlags(pairsByFlag);
    return summary;
  });
}

export function describeWork(summary: MatchSummary | DedupeSummary): string[] {
  const { rows, texts, textsReused = 0, verifications = 0, verificationsReused = 0 } = summary;
  if (texts === undefined) return [];
  const reused =
    textsReused + verificationsReused > 0
      ? ` An earlier run had read ${counted(textsReused, 'text')} and ${counted(verificationsReused, 'pair')}.`
      : '';
  const obeyed = summary.decisions ? ` ${counted(summary.decisions, 'label')} obeyed.` : '';
  const aRow = (verifications / (rows || 1)).toFixed(2);
  const work = `${counted(texts, 'distinct text')}; ${counted(verifications, 'pair')} verified, ${aRow} a row.${reused}${obeyed}`;
  const { unreadTexts, otherLanguages: other } = summary;
  if (other) return [work, `Used the model ${other.model}, for ${counted(other.rows, 'row')} not in English.`];
  if (!unreadTexts) return [work];
  return [
    work,
    `Warning: ${counted(unreadTexts, 'text')} not in English could match only equal texts. To read them, use --model multilingual.`,
  ];
}

export function describeDedupe(summary: DedupeSummary | DedupePreview): string {
  const { rows, groups, duplicates, exactDuplicates, errors, sense, fast, threshold } = summary;
  return [
    `${counted(rows, 'row')}: ${counted(duplicates, 'duplicate')} (${whole(exactDuplicates)} exact) in ` +
      `${counted(groups, 'group')}, ${whole(rows - duplicates)} kept.${failedRows(errors, 'compared')}`,
    `Same ${sense}, at a ${fast ? 'cosine' : 'probability'} of ${figure(threshold)} or more.`,
    ...describeWork(summary),
    ...describeAdvice(summary),
    ...section(
      'Largest groups',
      summary.largestGroups.map(({ group, rows: size, examples }) => [`${group}: ${whole(size)} rows`, examples]),
    ),
    ...section(
      'Least certain merges',
      summary.leastCertain.map(({ probability, a, b }) => [figure(probability), [a, b]]),
    ),
    ...('whole' in summary ? describePreview(summary) : []),
  ].join('\n');
}

/** A job's record of an earlier release has no counts. */
function describeAdvice({ removedAt = [], suggestedSense, duplicates, exactDuplicates }: DedupeSummary): string[] {
  const counts = removedAt.map((point) => `${whole(point.duplicates)} at ${point.threshold}`).join(', ');
  return [
    ...(duplicates > exactDuplicates ? [`Rows removed, by --threshold: ${counts}.`] : []),
    ...(suggestedSense
      ? ['These rows have titles and bodies. To group reports of one problem, use --same request.']
      : []),
  ];
}

function describePreview({ compared, rows, whole: file }: DedupePreview): string[] {
  const [least, most] = file.seconds.map(duration);
  const texts = compared.map((row) => rowCells(row, Infinity));
  return [
    `\nText compared:\n${columns(texts, '  ')}`,
    `\nThis was ${whole(rows)} of ${counted(file.rows, 'row')}. A sample holds a smaller share of duplicates than its file.`,
    `The whole run will take about ${least === most ? least : `${least} to ${most}`}.`,
  ];
}

/** Each block of rows is headed by its label. */
function section(title: string, blocks: [label: string, rows: ShownRow[]][]): string[] {
  const lines = blocks.flatMap(([label, rows]) => rows.map((row, index) => [index ? '' : label, ...rowCells(row)]));
  return lines.length > 0 ? [`\n${title}:\n${columns(lines, '  ')}`] : [];
}

function rowCells({ id, text }: ShownRow, most: number = LINE_CHARACTERS): string[] {
  const characters = [...oneLine(text)];
  return [oneLine(id), characters.slice(0, most).join('') + (characters.length > most ? '…' : '')];
}
