import { readdirSync } from 'node:fs';
import { getHeapStatistics } from 'node:v8';
import { gzipSync } from 'node:zlib';
import { afterEach, expect, test, vi } from 'vitest';
import {
  greedyParquet,
  parquetOf,
  repeatingParquet,
  rowAt,
  TEXT,
  textAt,
  workbookOf,
} from '@samesay/testing/binary-files';
import { checkRoom } from './limits';
import { openTable } from './open-table';
import { newFolder, read, readDirectly, saved } from './tables.fixture';
import { tableLine } from './lines';

afterEach(() => vi.unstubAllEnvs());

const MIB = 2 ** 20;
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join('');
const tooLarge = (setting) => ({ kind: 'too-large', message: expect.stringContaining(setting) });
const nested = (depth) => `${'['.repeat(depth)}${']'.repeat(depth)}`;
const between = (row) => `{"text":"one"}\n${row}\n{"text":"two"}\n`;

test.each([
  ['rows.parquet', () => repeatingParquet('hi', 2000, 10_000)],
  ['keys.jsonl', () => times(10_000, (row) => `{"text":"hi","key${row}":1}\n`)],
])('%s is refused under the default limit', async (name, make) => {
  await expect(readDirectly(name, await make())).rejects.toMatchObject(tooLarge('SAMESAY_MAX_FILE_EXPANSION'));
});

test.each([
  ['dictionary.parquet', () => repeatingParquet('hi '.repeat(10_000), 4, 10), 40],
  ['line.txt.gz', () => gzipSync('x'.repeat(1.5 * MIB)), 1],
  ['rows.csv.gz', () => gzipSync(`a,b\n${'x,y\n'.repeat(8000)}`), 8000],
  ['padded.xlsx', () => workbookOf({ S: rowAt(1, textAt('A1', 'text')) + ' '.repeat(1.2 * MIB) }), 0],
  [
    'shared.xlsx',
    () =>
      workbookOf(
        { S: rowAt(1, textAt('A1', 'text')) + '<row><c t="s"><v>0</v></c></row>'.repeat(40) },
        { strings: [`<t>${'hi '.repeat(10_000)}</t>`] },
      ),
    40,
  ],
])('%s is refused or read, as the limit says', async (name, make, rows) => {
  const content = await make();
  vi.stubEnv('SAMESAY_MAX_FILE_EXPANSION', '2');
  await expect(read(name, content)).rejects.toMatchObject(tooLarge('SAMESAY_MAX_FILE_EXPANSION'));
  vi.stubEnv('SAMESAY_MAX_FILE_EXPANSION', '6');
  expect((await readDirectly(name, content)).rows).toHaveLength(rows);
});

test.each(
  [
    ['deep.jsonl', between(`{"text":${nested(100_000)}}`), 'levels deep'],
    ['deep.json', `[{"text":"one"},{"text":${nested(100_000)}},{"text":"two"}]`, 'levels deep'],
    ['long.jsonl', between(`{"text":"${'x'.repeat(2 * MIB)}"}`), 'SAMESAY_MAX_ROW_BYTES'],
    ['values.jsonl', between(`{"text":[${'{},'.repeat(50_000)}1]}`), 'SAMESAY_MAX_ROW_BYTES'],
    ['wide.jsonl', between(`{${times(17_000, (key) => `"${key}":1,`)}"text":1}`), '16,384 cells'],
    ['long.csv', `text,id\r\none,1\r\n"${'x'.repeat(2 * MIB)}\r\ntwo,"2"\r\n`, 'SAMESAY_MAX_ROW_BYTES'],
    ['wide.csv', `text,id\none,1\n${'x,'.repeat(20_000)}\ntwo,2\n`, '16,384 cells'],
    ['long.txt', `one\n${'x'.repeat(2 * MIB)}\ntwo`, 'SAMESAY_MAX_ROW_BYTES'],
    ['long.parquet', parquetOf({ text: { ...TEXT, data: ['one', 'x'.repeat(MIB), 'two'] } }), 'SAMESAY_MAX_ROW_BYTES'],
  ].map(([name, content, problem]) => ({ name, content, problem })),
)('the second row of $name fails alone', async ({ name, content, problem }) => {
  vi.stubEnv('SAMESAY_MAX_ROW_BYTES', `${MIB}`);
  const { columns, rows, cells, problems } = await readDirectly(name, content);
  expect(problems).toEqual([undefined, expect.stringContaining(problem), undefined]);
  expect([cells[0][0], cells[2][0], rows[2].line - rows[0].line]).toEqual(['one', 'two', 2]);
  expect(tableLine(columns, cells[1], 'jsonl').length).toBeLessThan(MIB);
});

test('a value at the deepest level comes whole through a child process', async () => {
  const line = `{"text":"[\\"[","__proto__":${nested(499)},"id":12345678901234567891}\n`;
  const table = await read('a.jsonl', line, { upload: { folder: newFolder() } });
  expect(tableLine(table.columns, table.cells[0], 'jsonl')).toBe(line);
});

test('a row of very many cells keeps them all, and widens the others by 100', async () => {
  const { columns, cells } = await read('a.csv', `a,b\nx,y\n${times(500, (cell) => `${cell},`)}end\n`);
  expect(columns).toHaveLength(102);
  expect(cells[1].flat().join()).toBe(`${times(500, (cell) => `${cell},`)}end`);
});

test('a file that takes all the memory it can get costs only its reader', async () => {
  vi.stubEnv('SAMESAY_MAX_READER_BYTES', `${128 * MIB}`);
  await expect(read('a.parquet', greedyParquet(8 * MIB))).rejects.toMatchObject(tooLarge('SAMESAY_MAX_READER_BYTES'));
});

test("an upload's rows are kept in its folder, and its reading can be cancelled", async () => {
  const [folder, stop] = [newFolder(), new AbortController()];
  const upload = { folder, signal: stop.signal };
  expect((await read('a.csv', 'a,b\nx,y\n', { upload })).cells).toEqual([['x', 'y']]);
  expect(readdirSync(folder)).toHaveLength(1);
  const opened = openTable(saved('a.parquet', await repeatingParquet('hi', 100, 10_000)), { upload });
  await vi.waitFor(() => expect(readdirSync(folder)).toHaveLength(2), 60_000);
  stop.abort(new Error('Cancelled.'));
  await expect(opened).rejects.toThrow('Cancelled.');
});

test('work that holds rows has room only for the columns that fit the heap', async () => {
  const row = { line: 1, cells: ['hi', 'x'.repeat(MIB)] };
  const rows = Array(Math.ceil(getHeapStatistics().heap_size_limit / MIB / 2)).fill(row);
  const table = { name: 'a.csv', rows, progress: () => ({ done: 0, total: rows.length }) };
  await checkRoom(table, [0, undefined]);
  await expect(checkRoom(table, [1])).rejects.toMatchObject(tooLarge('--max-old-space-size'));
});
