// Writes a table's rows again with further columns: all of them, and those that count as removed.
import { resolve } from 'node:path';
import { SamesayError } from '@samesay/system';
import {
  createTableWriter,
  type Cell,
  type ColumnType,
  type Output,
  type Table,
  type TableWriter,
} from '@samesay/tables';

export interface ResultOutput extends Output {
  /** A second file, for the rows that `keptOnly` or `unmatchedOnly` leaves out. */
  removed?: Omit<Output, 'inputs'>;
}

/** The columns that each file gains. */
interface AddedColumns {
  result: string[];
  removed: string[];
  types: Record<string, ColumnType | undefined>;
}

/** A row's new cells in each file, by its place. Undefined leaves it out. */
export interface AddedCells {
  result(row: number): Cell[] | undefined;
  removed(row: number): Cell[] | undefined;
}

export function checkApart({ out = '-', removed }: ResultOutput): void {
  if (!removed || resolve(removed.out ?? '-') !== resolve(out)) return;
  throw new SamesayError(
    'invalid-input',
    'The result and the removed rows would go to one place. Give `removed` another.',
  );
}

/** `work` starts once the files are known to be writable. */
export async function writeResults<Work extends { cells: AddedCells }>(
  table: Table,
  { removed, ...output }: ResultOutput,
  { types, ...added }: AddedColumns,
  work: () => Promise<Work>,
): Promise<Work> {
  checkApart({ ...output, removed });
  const writers = new Map<keyof AddedCells, TableWriter>();
  const open = async (file: keyof AddedCells, where: Omit<Output, 'inputs'>): Promise<void> => {
    const columns = [...table.columns, ...added[file], ...(table.files ? ['source_file'] : [])];
    writers.set(file, await createTableWriter({ ...where, inputs: output.inputs, input: table, columns, types }));
  };
  try {
    if (removed) await open('removed', removed);
    await open('result', output);
    const done = await work();
    let row = 0;
    for await (const { cells, file: source } of table.rows) {
      for (const [file, writer] of writers) {
        const its = done.cells[file](row);
        if (its) await writer.write([...cells, ...its, ...(table.files ? [source] : [])]);
      }
      row++;
    }
    // The removed rows first, so that no result lacks rows that are nowhere else.
    for (const writer of writers.values()) await writer.commit();
    return done;
  } finally {
    for (const writer of writers.values()) await writer.abort();
  }
}
