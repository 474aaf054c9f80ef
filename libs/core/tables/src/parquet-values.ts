// hyparquet rounds decimals to doubles and times to milliseconds, so those columns are read raw and converted here.
import type { ParquetParsers, SchemaElement, SchemaTree, TimeUnit } from 'hyparquet';
import { DEFAULT_PARSERS } from 'hyparquet/src/convert.js';
import { isMapLike } from 'hyparquet/src/schema.js';
import { cellText, type Cell } from './cell';
import { dateCell, decimalCell, timeCell, timestampCell } from './exact-values';
import { parseJson } from './json';

/** Takes a value as its column's physical type holds it. */
export type Conversion = (raw: unknown) => unknown;

const NANOSECONDS: Record<TimeUnit, bigint> = { MILLIS: 1_000_000n, MICROS: 1000n, NANOS: 1n };
/** No field has this name. */
const MAP_ENTRIES = '\0entries';
/** Far more than any database has. */
const MAX_DECIMAL_SCALE = 1000;

/** For what hyparquet converts itself: INT96 timestamps, and the values inside a variant. */
export const PARSERS: ParquetParsers = {
  ...DEFAULT_PARSERS,
  timestampFromMilliseconds: (count) => timestampCell(count, NANOSECONDS.MILLIS, 'Z'),
  timestampFromMicroseconds: (count) => timestampCell(count, NANOSECONDS.MICROS, 'Z'),
  timestampFromNanoseconds: (count) => timestampCell(count, NANOSECONDS.NANOS, 'Z'),
  dateFromDays: dateCell,
};

export const textOf = (raw: unknown): string => PARSERS.stringFromBytes(raw as Uint8Array);

/** hyparquet's maps lose the key `__proto__`. This has it give their entries instead, for `cellOf` to join. */
export function readMapsAsEntries(node: SchemaTree): void {
  if (isMapLike(node)) {
    node.element.converted_type = undefined;
    node.children[0].element.name = MAP_ENTRIES;
  }
  node.children.forEach(readMapsAsEntries);
}

/** A decoded value as JSON would hold it, with bytes in base64. */
export function cellOf(value: unknown): Cell {
  if (typeof value === 'bigint') return Number.isSafeInteger(Number(value)) ? Number(value) : value;
  if (value === undefined || value === null) return null;
  if (typeof value !== 'object') return value as Cell;
  if (value instanceof Uint8Array) return Buffer.from(value).toString('base64');
  if (Array.isArray(value)) return value.map(cellOf);
  const map = (value as Record<string, object[] | undefined>)[MAP_ENTRIES];
  const entries: unknown[][] = map?.map(Object.values) ?? Object.entries(value);
  return Object.fromEntries(entries.map(([key, inner]) => [cellText(cellOf(key)), cellOf(inner)]));
}

/** Bytes that the schema gives no meaning. */
export function isBinary({ type, logical_type, converted_type }: SchemaElement): boolean {
  return type === 'BYTE_ARRAY' && !logical_type && !converted_type;
}

/** The nanoseconds in one unit of a time or a timestamp. */
export function unitOf({ logical_type: logical, converted_type: converted }: Omit<SchemaElement, 'name'>): bigint {
  return NANOSECONDS[logical && 'unit' in logical ? logical.unit : (converted?.split('_')[1] as TimeUnit)];
}

/** Undefined for a column that hyparquet reads exactly. A file names a type in the new way, the old, or both. */
export function conversionOf(element: SchemaElement): Conversion | undefined {
  const { logical_type: logical, converted_type: converted = '' } = element;
  const [oldType] = converted.split('_');
  const timed = logical?.type === 'TIME' || logical?.type === 'TIMESTAMP' ? logical : undefined;
  const unit = unitOf(element);
  switch (logical?.type ?? oldType) {
    case 'DECIMAL': {
      const scale = (logical?.type === 'DECIMAL' ? logical.scale : element.scale) ?? 0;
      if (!(scale >= 0 && scale <= MAX_DECIMAL_SCALE)) throw new Error("a decimal's scale is out of range");
      return (raw) => decimalCell(integerOf(raw), scale);
    }
    case 'DATE':
      return (raw) => dateCell(Number(raw));
    case 'TIME':
      return (raw) => timeCell(integerOf(raw) * unit);
    case 'TIMESTAMP':
      return (raw) => timestampCell(integerOf(raw), unit, timed?.isAdjustedToUTC === false ? '' : 'Z');
    case 'INTERVAL':
      return intervalOf;
    case 'ENUM':
      return textOf;
    case 'JSON':
      return (raw) => parseJson(textOf(raw).trim());
    case 'BSON':
      return (raw) => raw;
    default:
      return element.type === 'FLOAT' ? shortestFloat : undefined;
  }
}

/** Bytes hold it big-endian, in two's complement. */
function integerOf(raw: unknown): bigint {
  if (!(raw instanceof Uint8Array)) return BigInt(raw as number | bigint);
  return BigInt.asIntN(8 * raw.length, BigInt(`0x0${Buffer.from(raw).toString('hex')}`));
}

/** As an ISO 8601 duration. */
function intervalOf(raw: unknown): string {
  const [months, days, milliseconds] = [0, 4, 8].map((at) => Buffer.from(raw as Uint8Array).readUInt32LE(at));
  return `P${months}M${days}DT${milliseconds / 1000}S`;
}

/** The fewest digits that give the same 32-bit float: 0.1, not 0.10000000149011612. */
function shortestFloat(raw: unknown): unknown {
  for (let digits = 6; digits <= 9; digits++) {
    const short = Number((raw as number).toPrecision(digits));
    if (Math.fround(short) === raw) return short;
  }
  return raw;
}
