import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';
import { openTable } from './index';

const root = mkdtempSync(join(tmpdir(), 'samesay-tables-'));
afterAll(() => rmSync(root, { recursive: true }));

export const newFolder = () => mkdtempSync(join(root, 'case-'));

export function saved(name, content) {
  const path = join(newFolder(), name);
  writeFileSync(path, content);
  return path;
}

export async function readAll(path, options) {
  const table = await openTable(path, options);
  const rows = [];
  for await (const row of table.rows) rows.push(row);
  return { ...table, rows, cells: rows.map((row) => row.cells), problems: rows.map((row) => row.problem) };
}

export const read = (name, content, options) => readAll(saved(name, content), options);
