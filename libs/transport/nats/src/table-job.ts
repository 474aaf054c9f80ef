import { join } from 'node:path';
import type { TableOptions as TableMessage } from '@samesay/proto';
import { uploadOptions } from '@samesay/rpc';
import { openTable, type Table, type TableOptions } from '@samesay/tables';
import { removedPath, type JobContext } from './job-attempt';

type Output = { out: string; format?: string; inputs: string[]; removed?: { out: string; format?: string } };

/** Where a job writes its rows, and in which format. */
export function jobOutput({
  job,
  folder,
}: JobContext<{ format: string; withRemoved?: boolean; removedFormat?: string }>): Output {
  const { format, withRemoved, removedFormat } = job.parameters;
  const removed = withRemoved ? { out: removedPath(folder), format: removedFormat || undefined } : undefined;
  return { out: join(folder, 'result'), format: format || undefined, inputs: [], removed };
}

/** For a job that reads the table "data" and writes another. */
export async function openJobTable(
  context: JobContext<{ table?: TableMessage; format: string }>,
): Promise<{ table: Table; columns: TableOptions; output: Output }> {
  const columns = uploadOptions(context.job.parameters.table, context);
  return { table: await openTable(context.inputPath('data'), columns), columns, output: jobOutput(context) };
}
