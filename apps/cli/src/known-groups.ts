// `eval` and `calibrate` for duplicates in a file, as against pairs.
import { basename, resolve } from 'node:path';
import {
  calibrateRequest,
  openTextTable,
  readGroupedRows,
  scoreGroups,
  startRun,
  type GroupedRows,
  type GroupScores,
  type MatchingRun,
} from '@samesay/dedupe';
import { DEFAULT_MODEL, findModel, MULTILINGUAL_MODEL, type ThresholdGoal } from '@samesay/model';
import type { TableOptions } from '@samesay/tables';
import { isMostlyForeign } from '@samesay/text';
import { readLabels } from '@samesay/trainer-service';
import type { ModelReport } from '@samesay/training';
import { choice, option, under, type FlagsOf } from './command';
import { matchingOf } from './commands/dedupe';
import { withEmbedded } from './connections/embedded';
import { badUsage, textColumnOption, type CommonFlags, type MachineFlags } from './options';
import { columns, counted, figure, whole } from './terminal/format';
import { print } from './terminal/output';
import { note, showCount } from './terminal/progress';

export const knownGroupOptions = [
  option('--groups <column>', 'the file has texts, and this column names their known groups or their originals'),
  choice('--same <sense>', 'the sense of duplicate: meaning (default) or request', ['meaning', 'request']),
  textColumnOption,
  under('Reading the file:', [option('--id <column>', 'with --groups, the ids by which it names originals')]),
] as const;

type Flags = FlagsOf<typeof knownGroupOptions> &
  TableOptions &
  CommonFlags &
  MachineFlags & { model?: string; threshold?: number };

function withRun<T>(flags: Flags, work: (run: MatchingRun) => Promise<T>): Promise<T> {
  if (flags.server) throw badUsage('--groups and --same run on this machine. Leave out --server.');
  const model = flags.model ?? '';
  return withEmbedded(flags, [model], async (embedded) =>
    work(await startRun(matchingOf(model, flags), embedded, { onProgress: showCount })),
  );
}

async function readGroups(file: string, flags: Flags): Promise<GroupedRows> {
  const data = await openTextTable(file, flags, {
    columns: flags.column ?? [],
    within: flags.groups ?? '',
    id: flags.id ?? '',
  });
  data.table.notes.forEach(note);
  return readGroupedRows(data, { plan: { clean: false, sense: 'meaning' } });
}

export async function evaluateGroups(file: string, flags: Flags): Promise<void> {
  const known = await readGroups(file, flags);
  const scores = await withRun(flags, (run) => scoreGroups(known, run));
  print(flags, scores, () => describeScores(scores));
}

function describeScores(scores: GroupScores): string {
  const { rows, copies, sense, threshold, curve, originalFirst, originalInTopFive } = scores;
  const lines = curve.map((point) => [
    `${point.threshold === threshold ? '>' : ' '} ${point.threshold}`,
    whole(point.removed),
    ...[point.precision, point.recall, point.f1].map(figure),
  ]);
  return [
    `${counted(rows, 'row')}, with ${counted(copies, 'known duplicate')}. Same ${sense}, over all pairs of rows:`,
    columns([['  threshold', 'removed', 'precision', 'recall', 'F1'], ...lines]),
    `A duplicate's original ranks first for ${figure(originalFirst)} of them, and in the top five for ${figure(originalInTopFive)}.`,
  ].join('\n');
}

export async function calibrateForRequests(
  file: string,
  flags: Flags & ThresholdGoal & { out?: string },
): Promise<{ out: string; report: ModelReport }> {
  if (flags.same !== 'request') throw badUsage('--groups refits the sense request. Add --same request.');
  const labels = flags.groups ? await readGroups(file, flags) : (await readLabels(file, flags, note)).pairs;
  const pairs = Array.isArray(labels) ? labels : labels.rows.map(({ text }) => ({ a: text, b: text }));
  const name = flags.model ?? ((await isMostlyForeign(pairs)) ? MULTILINGUAL_MODEL : DEFAULT_MODEL);
  const out = flags.out ?? `${basename(resolve(name))}-calibrated`;
  const request = { model: await findModel(name), name: file, labels, goal: flags, out };
  const report = await withRun({ ...flags, model: name }, (run) => calibrateRequest(request, run));
  return { out, report };
}
