import { linkSync, lstatSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { newFolder, readAll, readDirectly, saved } from './tables.fixture';
import { parquetOf } from '@samesay/testing/binary-files';
import { createTableWriter, outputFormat } from './writer';

async function written(format, columns, rows, out = join(newFolder(), `out.${format}`), input = undefined) {
  const writer = await createTableWriter({ out, format, columns, input, inputs: [] });
  for (const row of rows) await writer.write(row);
  await writer.commit();
  return out;
}

test.each(['csv', 'tsv', 'jsonl'])('%s reads back to the same texts', async (format) => {
  const text = fc.string({ unit: fc.constantFrom(...'"""\t\t\n\n\r,,;|\'=-@ x1é😀'), maxLength: 6 });
  const row = fc.tuple(text, text).filter((cells) => cells.join('').trim() !== '');
  const property = fc.asyncProperty(fc.array(row, { minLength: 1, maxLength: 6 }), async (cells) => {
    const table = await readAll(await written(format, ['a', 'b'], cells));
    expect(table).toMatchObject({ cells, problems: cells.map(() => undefined) });
  });
  await fc.assert(property, { seed: 1, numRuns: 50 });
});

test('a formula stays text for other CSV readers, and a negative number stays a number', async () => {
  const out = await written('csv', ['=name', 'b', 'c', 'd', 'e'], [['=SUM(1,"2")', ' @x', '-1+1', '-1.5', -2]]);
  expect(parse(readFileSync(out))).toEqual([
    ["'=name", 'b', 'c', 'd', 'e'],
    [`'=SUM(1,"2")`, "' @x", "'-1+1", '-1.5', '-2'],
  ]);
});

test('an added column takes nothing from the input, and is in every row', async () => {
  const input = { format: 'jsonl', columns: ['probability', '2', 'gone'] };
  const columns = [...input.columns, 'probability', 'error'];
  const out = await written('jsonl', columns, [['old', 2n ** 70n, undefined, 0.5]], undefined, input);
  expect(readFileSync(out, 'utf8')).toBe(
    '{"probability":"old","2":1180591620717411303424,"probability_2":0.5,"error":null}\n',
  );
});

/** A table, written in a format and read again. */
async function again(table, format) {
  const out = await written(format, table.columns, table.cells, undefined, table);
  return readDirectly(`again.${format}`, readFileSync(out));
}

test.each([
  ['\ufeffid;text\r\n1;a, b\r\n', '\ufeffid;text\n1;"a, b"\n'],
  ['id|text\n1|é\n', 'id|text\n1|é\n'],
  [Buffer.from('\ufeffid,text\n1,é\n', 'utf16le'), '\ufeffid,text\n1,é\n'],
])('CSV keeps the delimiter and the mark of %j', async (content, expected) => {
  const table = await readDirectly('in.csv', content);
  expect(readFileSync(await written('csv', table.columns, table.cells, undefined, table), 'utf8')).toBe(expected);
});

test.each(['json', 'xlsx', 'parquet'])('%s holds texts as they are', async (format) => {
  const texts = ['=1+1', "'=x", ' 007 ', '<a href="x">&amp;', 'a\r\nb\x01', '_x000D_', '2024-01-02', '😀'];
  const cells = texts.map((text, id) => [id + 0.5, text, id % 2 === 0]);
  expect((await again({ columns: ['id', 'text', 'label'], cells }, format)).cells).toEqual(cells);
});

test('Parquet takes the types of JSON values, and text where they are mixed', async () => {
  const cells = [
    [1, 2n ** 62n, [{ role: 'user', n: 1 }], 1, {}],
    [2.5, null, [{ role: 'bot', n: null }, null], 'one', {}],
  ];
  const table = await again({ columns: ['a', 'b', 'c', 'd', 'e'], cells }, 'parquet');
  expect(table.form.types.map(({ kind }) => kind)).toEqual(['float', 'integer', 'list', 'text', 'text']);
  expect(table.cells).toEqual([cells[0].with(3, '1').with(4, '{}'), cells[1].with(4, '{}')]);
});

test('dates and decimals stay so in Parquet, and in a sheet where it holds them exactly', async () => {
  const timed = (type, isAdjustedToUTC) => ({ type: 'INT64', logical_type: { type, unit: 'MICROS', isAdjustedToUTC } });
  const content = parquetOf({
    id: { type: 'INT64', data: [1n, 2n ** 62n] },
    text: { type: 'BYTE_ARRAY', converted_type: 'UTF8', data: ['2024-01-02', null] },
    day: { type: 'INT32', converted_type: 'DATE', data: [19724, -40000] },
    local: { ...timed('TIMESTAMP', false), data: [1704164645678000n, 1704164645678901n] },
    time: { ...timed('TIME', false), data: [46800000000n, null] },
    price: { type: 'INT64', converted_type: 'DECIMAL', precision: 18, scale: 9, data: [1n, -123456789012345678n] },
  });
  const table = await readDirectly('in.parquet', content);
  expect(await again(table, 'parquet')).toMatchObject({ cells: table.cells, form: table.form });
  const sheet = await again(table, 'xlsx');
  expect(sheet.cells).toEqual([table.cells[0], table.cells[1].with(0, String(2n ** 62n))]);
  const kinds = ['integer', undefined, 'date', 'timestamp', 'time', 'float'];
  expect(sheet.form.types.map((type) => type?.kind)).toEqual(kinds);
  expect(await again(sheet, 'xlsx')).toMatchObject({ cells: sheet.cells, form: sheet.form });
});

test('a text that a sheet would cut is refused', async () => {
  await expect(written('xlsx', ['a'], [['x'.repeat(32_768)]])).rejects.toThrow('"a" of row 1: 32,768');
});

test('a name that ends in .gz is gzipped', async () => {
  const out = await written('csv', ['a', 'b'], [['x', 'y']], join(newFolder(), 'out.csv.gz'));
  expect(readFileSync(out).toString('hex', 0, 2)).toBe('1f8b');
  expect((await readAll(out)).cells).toEqual([['x', 'y']]);
});

test('an aborted run leaves the old file and nothing else', async () => {
  const out = saved('out.csv', 'old');
  const writer = await createTableWriter({ out, format: 'csv', columns: ['a'], inputs: [] });
  await writer.write(['x'.repeat(1_000_000)]);
  await writer.abort();
  expect([readFileSync(out, 'utf8'), readdirSync(dirname(out))]).toEqual(['old', ['out.csv']]);
});

test('writes through a symbolic link', async () => {
  const target = saved('target.csv', 'old');
  symlinkSync(target, `${target}.link`);
  await written('csv', ['a'], [], `${target}.link`);
  expect([lstatSync(`${target}.link`).isSymbolicLink(), readFileSync(target, 'utf8')]).toEqual([true, 'a\n']);
});

test('refuses an input under any name, a folder and a missing folder, before any row', async () => {
  const input = saved('in.csv', 'a,b');
  symlinkSync(input, `${input}.soft`);
  linkSync(input, `${input}.hard`);
  const create = (out) => createTableWriter({ out, format: 'csv', columns: ['a'], inputs: [input] });
  for (const suffix of ['', '.soft', '.hard']) await expect(create(input + suffix)).rejects.toThrow('same file');
  await expect(create(dirname(input))).rejects.toThrow('is a folder');
  await expect(create(join(dirname(input), 'none', 'out.csv'))).rejects.toThrow('no folder');
});

test('the format follows the option, then the name, then the input', () => {
  const input = { format: 'parquet' };
  expect(outputFormat({ format: 'csv', out: 'x.tsv', input })).toBe('csv');
  expect(outputFormat({ out: 'x.TSV.gz', input })).toBe('tsv');
  expect(outputFormat({ input })).toBe('jsonl');
  expect(outputFormat({ out: 'x.xlsx', input })).toBe('xlsx');
  expect(() => outputFormat({ format: 'lines', input })).toThrow('csv, tsv, jsonl');
});
