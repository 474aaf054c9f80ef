// A Parquet file has one type for each column, which only the last row settles. So the rows wait on disk.
import { ByteWriter, ParquetWriter } from 'hyparquet-writer';
import { ARROW_SCHEMA_KEY, arrowSchemaOf } from './arrow-schema';
import { cellJson, cellText, type Cell } from './cell';
import { TypeSurvey, type ColumnType, type LeafType } from './column-type';
import { nanosecondsOf, unscaledOf } from './exact-values';
import { ROW_SIZE, sizeOf } from './limits';
import { schemaOf, storageOf } from './parquet-types';
import { unitOf } from './parquet-values';
import { appendRows, readRows, release, unnamedFile } from './source';
import type { Row } from './table';
import type { Layout, RowEncoder } from './writer';

const ROW_GROUP_SIZE: number = 2 ** 24;
const DAY_NANOSECONDS: bigint = 86_400_000_000_000n;

export function parquetEncoder(layout: Layout, write: (bytes: Uint8Array) => Promise<void>): RowEncoder {
  const file = unnamedFile();
  const surveys = layout.columns.map(() => new TypeSurvey());
  // A column loses the type that it came with once a cell does not fit it.
  const given = [...layout.types];
  const held: Row[] = [];
  let size = 0;
  return {
    async add(cells) {
      for (const [column, survey] of surveys.entries()) {
        survey.add(cells[column]);
        if (!fits(cells[column], given[column])) given[column] = undefined;
      }
      held.push({ line: 0, cells: [...cells] });
      size += ROW_SIZE + sizeOf([...cells]);
      if (size < ROW_GROUP_SIZE) return;
      size = 0;
      await appendRows(file, held.splice(0));
    },
    async end() {
      if (held.length > 0) await appendRows(file, held.splice(0));
      const types = surveys.map((survey, column) => given[column] ?? survey.type());
      await writeRowGroups(readRows(file), layout, types, write);
    },
    close: () => release(file),
  };
}

async function writeRowGroups(
  groups: AsyncIterable<Row[]>,
  { columns, metadata = {} }: Layout,
  types: ColumnType[],
  write: (bytes: Uint8Array) => Promise<void>,
): Promise<void> {
  const arrowSchema = arrowSchemaOf(columns, types, new Map(Object.entries(metadata)));
  const pairs = Object.entries({ ...metadata, ...(arrowSchema && { [ARROW_SCHEMA_KEY]: arrowSchema }) });
  const bytes = new ByteWriter();
  const writer = new ParquetWriter({
    writer: bytes,
    schema: [
      { name: 'schema', num_children: columns.length },
      ...columns.flatMap((name, column) => schemaOf(name, types[column])),
      // The writer has its own, older copy of these types.
    ] as ParquetWriter['schema'],
    kvMetadata: pairs.map(([key, value]) => ({ key, value })),
  });
  const flush = (): Promise<void> => {
    const written = bytes.getBytes().slice();
    bytes.index = 0;
    return write(written);
  };
  for await (const rows of groups) {
    const columnData = columns.map((name, column) => ({
      name,
      data: rows.map(({ cells }) => valueOf(cells[column], types[column])),
    }));
    await writer.write({ columnData, rowGroupSize: rows.length });
    await flush();
  }
  await writer.finish();
  await flush();
}

function fits(cell: Cell, type: ColumnType | undefined): boolean {
  try {
    if (type) valueOf(cell, type);
    return true;
  } catch {
    return false;
  }
}

function misfit(): never {
  throw new TypeError("A cell does not fit its column's type.");
}

/** What hyparquet-writer takes for a cell. */
function valueOf(cell: Cell, type: ColumnType): unknown {
  if (cell === null || cell === undefined) return type.isRequired ? misfit() : null;
  if (type.kind === 'list') return Array.isArray(cell) ? cell.map((item) => valueOf(item, type.item)) : misfit();
  if (type.kind !== 'map' && type.kind !== 'struct') return leafValue(cell, type);
  if (typeof cell !== 'object' || Array.isArray(cell)) return misfit();
  const values = new Map(Object.entries(cell));
  if (type.kind === 'map') {
    // A cell's keys are text, whatever the map's.
    const keyOf = (key: string): Cell => (type.key.kind === 'integer' ? BigInt(key) : key);
    return [...values].map(([key, value]) => [valueOf(keyOf(key), type.key), valueOf(value, type.value)]);
  }
  const fields = new Map(type.fields);
  if ([...values.keys()].some((name) => !fields.has(name))) return misfit();
  return Object.fromEntries(type.fields.map(([name, inner]) => [name, valueOf(values.get(name), inner)]));
}

function leafValue(cell: NonNullable<Cell>, type: LeafType): unknown {
  const stored = storageOf(type);
  const integer = (value: bigint): bigint | number => (stored.type === 'INT32' ? Number(value) : value);
  const isNumber = typeof cell === 'number' || typeof cell === 'bigint';
  switch (type.kind) {
    case 'boolean':
      return typeof cell === 'boolean' ? cell : misfit();
    case 'integer':
      return isNumber ? integer(BigInt(cell)) : misfit();
    case 'float':
      return typeof cell === 'number' ? cell : misfit();
    case 'decimal':
      return unscaledOf(cellText(cell), stored.scale ?? 0, stored.precision ?? Infinity) ?? misfit();
    case 'date':
    case 'time':
    case 'timestamp': {
      // A day that no date has was read as a number.
      if (isNumber) return type.stored ? integer(BigInt(cell)) : misfit();
      const nanoseconds = nanosecondsOf(cellText(cell)) ?? misfit();
      const isClock = !cellText(cell).includes('-');
      if (isClock !== (type.kind === 'time') || (isClock && nanoseconds >= DAY_NANOSECONDS)) return misfit();
      const unit = type.kind === 'date' ? DAY_NANOSECONDS : unitOf(stored);
      const count = nanoseconds / unit;
      return count * unit === nanoseconds && BigInt.asIntN(64, count) === count ? integer(count) : misfit();
    }
    case 'interval': {
      const [, months, days, seconds] = /^P(\d+)M(\d+)DT([\d.]+)S$/.exec(cellText(cell)) ?? misfit();
      return new Uint8Array(Uint32Array.of(Number(months), Number(days), Math.round(Number(seconds) * 1000)).buffer);
    }
    case 'bytes': {
      const bytes = Buffer.from(cellText(cell), 'base64');
      return bytes.toString('base64') === cell && bytes.length === (stored.type_length || bytes.length)
        ? bytes
        : misfit();
    }
    case 'json':
      return cellJson(cell);
    default:
      return cellText(cell);
  }
}
