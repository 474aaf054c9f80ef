import { createWriteStream, existsSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { uploadsFolder } from '@samesay/nats';
import type { PreviewRow, PreviewTableRequest, PreviewTableResponse } from '@samesay/proto';
import { withinUploadLimit, readUpload, uploadOptions } from '@samesay/rpc';
import { SamesayError, withScratchFolder, type Call } from '@samesay/system';
import { cellText, idField, openTable, textFields, type Cell, type Table } from '@samesay/tables';

const ROWS = 5;
const CELL_START: RegExp = /^.{0,200}/su;

function clipped(cell: Cell): string {
  const text = cellText(cell);
  const [start] = CELL_START.exec(text) as RegExpExecArray;
  return start === text ? text : `${start}…`;
}

async function usualTextColumns(table: Table): Promise<string[]> {
  try {
    return (await textFields(table, [], '`column`')).map(({ name }) => name);
  } catch (error) {
    if (error instanceof SamesayError) return [];
    throw error;
  }
}

async function previewOf(table: Table): Promise<PreviewTableResponse> {
  const rows: PreviewRow[] = [];
  for await (const { cells } of table.rows) if (rows.push({ cells: cells.map(clipped) }) === ROWS) break;
  const { columns, notes, format } = table;
  const textColumns = await usualTextColumns(table);
  const idColumn = (await idField(table, '', '`id`'))?.name ?? '';
  return { columns, rows, rowCount: table.progress().total, textColumns, notes, format, idColumn };
}

export async function previewTable(
  requests: AsyncIterable<PreviewTableRequest>,
  call?: Call,
): Promise<PreviewTableResponse> {
  const { header, files } = await readUpload(requests);
  return withScratchFolder(uploadsFolder('table-'), async (folder) => {
    const options = uploadOptions(header, { folder, signal: call?.signal });
    const path = join(folder, 'data');
    for await (const { bytes } of withinUploadLimit(files(['data']))) await pipeline(bytes, createWriteStream(path));
    if (!existsSync(path)) throw new SamesayError('invalid-input', 'No file came. Send the table as "data".');
    return previewOf(await openTable(path, options));
  });
}
