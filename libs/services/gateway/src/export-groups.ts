// A finished dedupe job's rows, grouped as the web page shows them and written as `dedupe` writes them.
import { createWriteStream } from 'node:fs';
import { mkdir, mkdtemp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { checkThreshold } from '@samesay/compare';
import {
  groupsAt,
  locate,
  openTextTable,
  readResult,
  writeGroups,
  type DedupeReport,
  type DedupeResult,
  type Membership,
  type TextTable,
} from '@samesay/dedupe';
import { uploadsFolder, type JobRecord, type JobStore, type LabelStore } from '@samesay/nats';
import { DedupeJob, TextTableOptions, type ExportGroupsRequest } from '@samesay/proto';
import { bytesOfFile, uploadOptions } from '@samesay/rpc';
import { SamesayError, type Call } from '@samesay/system';
import { fieldValue, type Table } from '@samesay/tables';

const ROWS: string[] = ['all', 'kept', 'removed'];

async function openInput(jobs: JobStore, job: JobRecord, folder: string, call?: Call): Promise<TextTable> {
  const { table, ...choices } = TextTableOptions.create((job.parameters as DedupeJob).data);
  const path = join(folder, 'data');
  await pipeline(jobs.input(job.id, 'data'), createWriteStream(path));
  return openTextTable(path, uploadOptions(table, { folder, signal: call?.signal }), choices);
}

/** A job of an earlier release has not kept its file, but its result has every cell. */
function tableOfResult({ rows }: DedupeResult, columns: string[]): Pick<TextTable, 'table' | 'id'> {
  const table: Table = {
    name: 'the result',
    format: 'csv',
    columns,
    headings: columns,
    notes: [],
    rows: Readable.from(rows.map(({ cells }, row) => ({ line: row + 1, cells }))),
    progress: () => ({ done: 0, total: rows.length }),
  };
  // It says only that the ids need not be numbers.
  return { table, id: { name: '', column: -1, path: [] } };
}

/** Node 20 rounds a long number in JSON, so such ids are taken from the file again. */
async function restoreIds({ table, id }: TextTable, { rows }: DedupeResult): Promise<void> {
  if (!id) return;
  let row = 0;
  for await (const { cells } of table.rows) {
    if (typeof rows[row].id === 'number') rows[row].id = fieldValue(cells, id);
    row++;
  }
}

export async function* exportGroups(
  { jobs, labels }: { jobs: JobStore; labels: LabelStore },
  { id, threshold, rows: wanted, format: asked }: ExportGroupsRequest,
  call?: Call,
): AsyncIterable<{ data: Uint8Array }> {
  const job = await jobs.get(id);
  const report = job.summary as DedupeReport | undefined;
  const { options, data: choices, format: stored, keptOnly } = DedupeJob.create(job.parameters as DedupeJob);
  if (!report?.evidence || stored !== 'jsonl' || keptOnly) {
    const remedy = 'Name a succeeded dedupe job that had `withEvidence`, the format jsonl and all its rows.';
    throw new SamesayError('invalid-input', `Job ${id} cannot be grouped again. ${remedy}`);
  }
  if (wanted && !ROWS.includes(wanted))
    throw new SamesayError('invalid-input', `Give \`rows\` one of ${ROWS.join(', ')}.`);
  checkThreshold(threshold);
  const { columns, lowestThreshold } = report.evidence;
  if (threshold !== undefined && threshold < lowestThreshold)
    throw new SamesayError(
      'invalid-input',
      `The job looked for links down to ${lowestThreshold}. Give no lower threshold.`,
    );

  const result = await readResult(report, choices?.columns ?? [], linesOf(jobs.result(id)));
  await mkdir(uploadsFolder(), { recursive: true, mode: 0o700 });
  const folder = await mkdtemp(uploadsFolder('groups-'));
  try {
    const input = job.keepsInputs ? await openInput(jobs, job, folder, call) : undefined;
    if (input) await restoreIds(input, result);
    const data = input ?? tableOfResult(result, columns);
    const decided = locate((await labels.current()).labels, result.finder);
    const memberships = new Map<number, Membership>();
    for (const [index, members] of groupsAt(result, threshold ?? report.threshold, decided).entries())
      for (const { row, probability } of members)
        memberships.set(row, { group: index + 1, kept: members[0].row, probability });

    const format = asked || (data.table.format === 'lines' ? 'csv' : data.table.format);
    const file = { out: join(folder, 'wanted'), format };
    const output = wanted === 'removed' ? { out: join(folder, 'unwanted'), format: 'jsonl', removed: file } : file;
    const layout = { keptOnly: wanted === 'kept', plan: { ...report, clean: options?.clean ?? false } };
    await writeGroups({ ...data, rows: result.rows }, layout, { ...output, inputs: [] }, async () => ({ memberships }));
    for await (const bytes of bytesOfFile(file.out)) yield { data: bytes };
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** JSON may hold a raw U+2028, at which readline would split. */
async function* linesOf(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<string> {
  const decoder = new TextDecoder();
  let rest = '';
  for await (const chunk of chunks) {
    const lines = (rest + decoder.decode(chunk, { stream: true })).split('\n');
    rest = lines.pop() as string;
    yield* lines;
  }
}
