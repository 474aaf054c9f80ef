import { scoreTable, type ScoreSummary } from '@samesay/compare';
import { MULTILINGUAL_MODEL } from '@samesay/model';
import { openTable } from '@samesay/tables';
import { configure, type Command, type FlagsOf } from '../command';
import { withGateway } from '../connections/gateway';
import type { JobRequest } from '../connections/jobs';
import {
  compareOptions,
  fileFormatOptions,
  machineOptions,
  modelOption,
  outputOptions,
  pairColumnOptions,
  serverOption,
  stageOptions,
  thresholdOption,
} from '../options';
import { counted, failedRows, whole } from '../terminal/format';
import { warnOfFlags } from '../terminal/output';
import { countBesideRows, note } from '../terminal/progress';

export const scoreOptions = [modelOption, thresholdOption, stageOptions, pairColumnOptions, fileFormatOptions] as const;

export function define(command: Command<[files: string[]]>): void {
  configure(command, 'pairs.csv --out scored.csv', [
    outputOptions,
    scoreOptions,
    serverOption(),
    machineOptions,
  ]).action(async (files, flags) => {
    const model = flags.model ?? '';
    const table = await openTable(files, flags);
    table.notes.forEach(note);
    const output = { out: flags.out, format: flags.format, inputs: files };
    const onRow = (done: number, total: number): void => countBesideRows(flags.out)({ phase: 'Scoring', done, total });
    const summary = await withGateway(flags, [model], (gateway) =>
      scoreTable(gateway, { table, columns: flags, options: compareOptions(model, flags), output, onRow }),
    );
    warnOfFlags(summary.flags);
    note(describeScoring(summary));
  });
}

export function scoreJob(flags: FlagsOf<typeof scoreOptions>): JobRequest {
  return {
    header: ({ model, table, format }) => ({ score: { options: compareOptions(model, flags), table, format } }),
  };
}

export function describeStages(stages: ScoreSummary['stages']): string {
  const counts = Object.entries(stages).sort();
  return `Decided by: ${counts.map(([stage, pairs]) => `${stage} ${whole(pairs)}`).join(', ')}.`;
}

export function describeScoring({ rows, paraphrases, errors, stages, models }: ScoreSummary): string {
  const others = models?.[MULTILINGUAL_MODEL];
  const foreign = others ? ` The model ${MULTILINGUAL_MODEL} judged ${whole(others)}.` : '';
  const decided = rows > errors ? ` ${describeStages(stages)}` : '';
  return `${counted(rows, 'row')}, ${counted(paraphrases, 'paraphrase')}.${decided}${foreign}${failedRows(errors, 'judged')}`;
}
