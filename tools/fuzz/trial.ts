import { SamesayError, messageOf } from '@samesay/system';
import { LINE_FORMATS, openTable, tableLine, readContext, readTable, type Row } from '@samesay/tables';

/** Anything but "read" and "refused" describes a fault. */
export type Outcome = string;

/** Phrases of V8's own errors, which must not reach a user even inside a message of ours. */
const RAW_ERROR: RegExp =
  /Cannot (read prop|convert|destructure|mix|create a string)|is not (a function|iterable|defined)|call stack|Invalid (typed )?(array|string|time)|bounds of the|allocation failed/;

function write(columns: string[], { cells }: Row): void {
  if (cells.length !== columns.length)
    throw new Error(`A row has ${cells.length} cells for ${columns.length} columns.`);
  for (const format of LINE_FORMATS) tableLine(columns, cells, format);
}

async function judge(read: () => Promise<{ done: number; total: number }>): Promise<Outcome> {
  try {
    const { done, total } = await read();
    return done === total ? 'read' : `${done} rows came, of ${total}.`;
  } catch (error) {
    const isRefusal = error instanceof SamesayError && ['invalid-input', 'too-large'].includes(error.kind);
    return isRefusal && !RAW_ERROR.test(error.message) ? 'refused' : `Raw error: ${messageOf(error)}`;
  }
}

/** The readers alone, which is a hundred times faster than starting a process for them. */
export function tryDirectly(path: string): Promise<Outcome> {
  return judge(async () => {
    const { columns, total, batches } = await readTable({ path }, readContext({ path }, path, {}));
    let done = 0;
    for await (const rows of batches()) {
      for (const row of rows) write(columns, row);
      done += rows.length;
    }
    return { done, total };
  });
}

/** As a gateway reads it. */
export function tryAsUpload(path: string, folder: string): Promise<Outcome> {
  return judge(async () => {
    const table = await openTable(path, { upload: { folder } });
    for await (const row of table.rows) write(table.columns, row);
    return table.progress();
  });
}
