// `dedupe` on a file: the columns that it adds.
import type { Cell, ColumnType } from '@samesay/tables';
import { addFieldTexts, decisionsOn } from './decided-results';
import { dedupe, type Deduped } from './dedupe';
import { readPreference } from './keep-rule';
import type { MatchingPlan, MatchingRun } from './plan';
import { previewDedupe } from './preview-dedupe';
import { writeResults, type AddedCells, type ResultOutput } from './result-files';
import { rounded, type TextRow } from './rows';
import type { DedupeSummary, Membership } from './summary';
import { readTextRows, type TextTable } from './text-table';

export interface DedupeReport extends DedupeSummary {
  /** With evidence: the input's columns and format, those compared, and the lowest threshold that the links serve. */
  evidence?: { columns: string[]; format?: string; compared?: string[]; lowestThreshold: number };
}

const GROUP_COLUMNS: string[] = ['group', 'duplicate_of', 'probability'];

/** Writes each row of a table with its group, or with its error. With a sample, it writes nothing and gives a preview. */
export async function dedupeTable(
  data: TextTable,
  { keep, keptOnly, sample, withEvidence }: { keep: string; keptOnly: boolean; sample: number; withEvidence?: boolean },
  output: ResultOutput,
  run: MatchingRun,
): Promise<DedupeReport> {
  const rows = await readTextRows(data, run, { partsByInstructions: true });
  const prefer = await readPreference(keep, data.table, rows);
  if (sample > 0) return previewDedupe(rows, sample, prefer, run);
  const layout = { keptOnly, withEvidence, plan: run.plan };
  const { summary, evidence } = await writeGroups({ ...data, rows }, layout, output, async () => {
    const decided = await decisionsOn({ ...data, rows }, run.decisions);
    const found = await dedupe(rows, run, { prefer, withEvidence, decided });
    if (found.evidence) await addFieldTexts(data, found.evidence.rows);
    return found;
  });
  if (!evidence) return summary;
  const [{ columns, format }, compared] = [data.table, data.columns.map(({ name }) => name)];
  return { ...summary, evidence: { columns, format, compared, lowestThreshold: evidence.lowestThreshold } };
}

type Judging = Pick<MatchingPlan, 'clean' | 'fast' | 'sense'>;

/** Writes the groups that `group` gives. It is called once the files are known to be writable. */
export async function writeGroups<Found extends Pick<Deduped, 'memberships' | 'evidence'>>(
  { rows, ...data }: Pick<TextTable, 'table' | 'id'> & { rows: Pick<TextRow, 'id' | 'written' | 'error'>[] },
  { keptOnly, withEvidence, plan }: { keptOnly: boolean; withEvidence?: boolean; plan: Judging },
  output: ResultOutput,
  group: () => Promise<Found>,
): Promise<Found> {
  const columns = {
    result: [...GROUP_COLUMNS, 'error', ...(withEvidence ? ['evidence'] : [])],
    removed: [...GROUP_COLUMNS, 'kept_text', 'reason'],
    types: { group: { kind: 'integer' }, duplicate_of: typeOfIds(data), probability: { kind: 'float' } } as const,
  };
  const { found } = await writeResults(data.table, output, columns, async () => {
    const found = await group();
    const { memberships, evidence } = found;
    const asDuplicate = (row: number): Membership | undefined => {
      const member = memberships.get(row);
      return member?.kept === row ? undefined : member;
    };
    const groupCells = (row: number): Cell[] => {
      const member = asDuplicate(row);
      return [memberships.get(row)?.group, member && rows[member.kept].id, member && rounded(member.probability)];
    };
    const cells: AddedCells = {
      result(row) {
        if (keptOnly && asDuplicate(row)) return undefined;
        return [...groupCells(row), rows[row].error, ...(evidence ? [evidence.rows[row]] : [])];
      },
      removed(row) {
        const member = asDuplicate(row);
        if (!member) return undefined;
        const { written } = rows[member.kept];
        return [...groupCells(row), written, reasonOf(rows[row].written === written, member, plan)];
      },
    };
    return { found, cells };
  });
  return found;
}

function typeOfIds({ table, id }: Pick<TextTable, 'table' | 'id'>): ColumnType | undefined {
  if (!id) return { kind: 'integer' };
  const type = id.path.length === 0 ? table.form?.types?.[id.column] : undefined;
  return type && { ...type, isRequired: false };
}

function reasonOf(isCopy: boolean, { probability }: Membership, { clean, fast, sense }: Judging): string {
  if (isCopy) return clean && sense !== 'request' ? 'same text once cleaned' : 'same text';
  if (fast) return 'similar text, not verified';
  // No model gives two texts that differ this probability.
  return probability === 1 ? 'labelled the same' : `same ${sense}`;
}
