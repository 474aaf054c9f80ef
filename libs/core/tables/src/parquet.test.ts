import { expect, test } from 'vitest';
import { parquetOf, TEXT } from '@samesay/testing/binary-files';
import { read, readDirectly } from './tables.fixture';
import { tableLine } from './lines';

const decimal = (precision, scale) => ({
  type: 'FIXED_LEN_BYTE_ARRAY',
  type_length: 16,
  converted_type: 'DECIMAL',
  precision,
  scale,
});
const timed = (type, unit, isAdjustedToUTC) => ({ type: 'INT64', logical_type: { type, unit, isAdjustedToUTC } });
const BYTES = { type: 'BYTE_ARRAY' };

test('every value is written as the file has it', async () => {
  const columns = {
    id: [decimal(38, 0), 123456789012345679n, '123456789012345679'],
    price: [decimal(10, 2), -35n, '-0.35'],
    total: [decimal(38, 4), 123456789012345678901n, '"12345678901234567.8901"'],
    local: [timed('TIMESTAMP', 'MICROS', false), 1704164645678901n, '"2024-01-02T03:04:05.678901"'],
    midnight: [timed('TIMESTAMP', 'MILLIS', true), 1704153600000n, '"2024-01-02T00:00:00Z"'],
    early: [timed('TIMESTAMP', 'NANOS', true), -1n, '"1969-12-31T23:59:59.999999999Z"'],
    old: [{ type: 'INT64', converted_type: 'TIMESTAMP_MICROS' }, 1n, '"1970-01-01T00:00:00.000001Z"'],
    time: [timed('TIME', 'MICROS', false), 34200000001n, '"09:30:00.000001"'],
    day: [{ type: 'INT32', converted_type: 'DATE' }, 19724, '"2024-01-02"'],
    float: [{ type: 'FLOAT' }, 0.1, '0.1'],
    infinite: [{ type: 'DOUBLE' }, -Infinity, '-1e999'],
    unsigned: [{ type: 'INT64', converted_type: 'UINT_64' }, 2n ** 64n - 1n, '18446744073709551615'],
    bytes: [BYTES, Uint8Array.of(0x92, 0xeb, 0x5f), '"kutf"'],
  };
  const entries = Object.entries(columns);
  const content = parquetOf(
    Object.fromEntries(entries.map(([name, [element, value]]) => [name, { ...element, data: [value, null] }])),
  );
  const table = await read('a.parquet', content);
  expect(tableLine(table.columns, table.cells[0], 'jsonl')).toBe(
    `{${entries.map(([name, [, , json]]) => `"${name}":${json}`)}}\n`,
  );
  expect(table.cells[1]).toEqual(entries.map(() => null));
  expect(table.notes).toEqual([expect.stringContaining('base64: "bytes"')]);
});

test('plain bytes are text only if the whole column is', async () => {
  const words = [Buffer.from('Olá'), Buffer.from('hi')];
  const columns = { text: { ...BYTES, data: words }, hash: { ...BYTES, data: [words[1], Buffer.of(1)] } };
  expect((await readDirectly('a.parquet', parquetOf(columns, { rowGroupSize: 1 }))).cells).toEqual([
    ['Olá', 'aGk='],
    ['hi', 'AQ=='],
  ]);
});

test('lists and maps keep their rows across pages, batches and row groups', async () => {
  const rows = Array.from({ length: 700 }, (_, row) => [
    row % 7 === 0 ? null : `text ${row}`,
    row % 5 === 0 ? null : [row, null, 1, 2].slice(row % 6),
    { [`key ${row % 3}`]: 'x', ['__proto__']: `${row}` },
  ]);
  const [texts, lists, maps] = [0, 1, 2].map((column) => rows.map((row) => row[column]));
  const repeated = (name, num_children) => ({ name, repetition_type: 'REPEATED', num_children });
  const content = parquetOf(
    {
      text: { ...TEXT, data: texts },
      list: {
        converted_type: 'LIST',
        num_children: 1,
        nested: [repeated('list', 1), { name: 'element', type: 'INT32', repetition_type: 'OPTIONAL' }],
        data: lists,
      },
      map: {
        converted_type: 'MAP',
        num_children: 1,
        nested: [
          repeated('key_value', 2),
          ...['key', 'value'].map((name) => ({ name, ...TEXT, repetition_type: 'REQUIRED' })),
        ],
        data: maps.map((map) => new Map(Object.entries(map))),
      },
    },
    { rowGroupSize: 600, pageSize: 100 },
  );
  expect(JSON.stringify((await readDirectly('a.parquet', content)).cells)).toBe(JSON.stringify(rows));
});
