import type { Cell } from './cell';

/** A value from a workbook or a Parquet file as JSON would hold it: a date in ISO form, bytes in base64. */
export function typedCell(value: unknown): Cell {
  if (value instanceof Date) return value.toJSON()?.replace('T00:00:00.000Z', '') ?? null;
  if (value instanceof Uint8Array) return Buffer.from(value).toString('base64');
  if (Array.isArray(value)) return value.map(typedCell);
  if (typeof value === 'bigint') return Number.isSafeInteger(Number(value)) ? Number(value) : value;
  if (value === undefined || value === null || Number.isNaN(value)) return null;
  if (typeof value !== 'object') return value as Cell;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, typedCell(inner)]));
}
