import type { DedupeJob } from '@samesay/proto';
import type { Cell } from '@samesay/tables';
import { foldRows, type DedupeSummary } from './fold-rows';
import { groupRows } from './group-rows';
import { readPreference } from './keep-rule';
import type { MatchingRun } from './text-reading';
import { readTextRows, rounded, writeWithColumns, type Output, type TextTable } from './text-table';

const COLUMNS: string[] = ['group', 'duplicate_of', 'probability', 'error'];

/** Writes each row of a table with its group, or with its error. */
export async function dedupeTable(
  data: TextTable,
  { keep, keptOnly }: Pick<DedupeJob, 'keep' | 'keptOnly'>,
  output: Output,
  run: MatchingRun,
): Promise<DedupeSummary> {
  const rows = await readTextRows(data, run.plan, run.signal);
  const prefer = await readPreference(keep, data.table, rows);
  const { summary } = await writeWithColumns(data.table, output, COLUMNS, async () => {
    const { memberships, summary } = foldRows(rows, await groupRows(rows, run), prefer, run.plan);
    const cellsOf = (row: number): Cell[] | undefined => {
      const member = memberships.get(row);
      if (!member || member.kept === row) return [member?.group, undefined, undefined, rows[row].error];
      return keptOnly ? undefined : [member.group, rows[member.kept].id, rounded(member.probability)];
    };
    return { summary, cellsOf };
  });
  return summary;
}
