import { distinctNames, type Cell, type OutputFormat } from '@samesay/tables';
import { tableFile } from '../parts/table-file';
import { ADDED_COLUMNS, type DedupeResult } from './dedupe-result';
import type { Grouping } from './regroup';

export interface FileChoice {
  /** The input's. */
  fileName: string;
  format: OutputFormat;
  keptOnly: boolean;
}

/** The file that `samesay dedupe` writes, for these groups. */
export function resultFile({ table, evidence }: DedupeResult, { groups }: Grouping, choice: FileChoice): File {
  const added = new Map<number, Cell[]>();
  const duplicates = new Set<number>();
  for (const [index, [kept, ...others]] of groups.entries()) {
    added.set(kept.row, [index + 1]);
    for (const { row, probability } of others) {
      added.set(row, [index + 1, table[kept.row].id, probability]);
      duplicates.add(row);
    }
  }
  const rows = table
    .map(({ cells, error }, row) => [...cells, ...(added.get(row) ?? [undefined, undefined, undefined, error])])
    .filter((_, row) => !choice.keptOnly || !duplicates.has(row));
  const stem = `${choice.fileName.replace(/\.[^.]*(\.gz)?$/i, '')}-${choice.keptOnly ? 'kept' : 'grouped'}`;
  return tableFile(stem, choice.format, distinctNames([...evidence.columns, ...ADDED_COLUMNS]), rows);
}
