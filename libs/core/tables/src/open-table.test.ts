import { execFileSync } from 'node:child_process';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { expect, test } from 'vitest';
import writeXlsx from 'write-excel-file/node';
import { openTable } from './open-table';
import { newFolder, read, readAll } from './tables.fixture';

const columns = ['id', 'a', 'b'];
const cells = [
  ['007', 'Café, “please”', 'It costs 5 €'],
  ['008', 'Say "hi"', 'Olá'],
];
const csv = 'id,a,b\n007,"Café, “please”",It costs 5 €\n008,"Say ""hi""",Olá\n';
const delimited = (delimiter) => [columns, ...cells].map((row) => row.join(delimiter)).join('\n');
const objects = cells.map(([id, a, b]) => ({ id, a, b }));
const windows1252 = (text) =>
  Buffer.from(text.replace('“', '\x93').replace('”', '\x94').replace('€', '\x80'), 'latin1');
const workbook = (sheets) => writeXlsx(Object.entries(sheets).map(([sheet, data]) => ({ sheet, data }))).toBuffer();

test.each([
  ['clean.csv', csv],
  ['bom.csv', `\uFEFF${csv}`],
  ['crlf.csv', csv.replaceAll('\n', '\r\n')],
  ['cr.csv', csv.replaceAll('\n', '\r')],
  ['utf16.csv', Buffer.from(`\uFEFF${csv}`, 'utf16le')],
  ['utf16be.csv', Buffer.from(`\uFEFF${csv}`, 'utf16le').swap16()],
  ['windows.csv', windows1252(csv)],
  ['semicolons.csv', delimited(';')],
  ['declared.csv', `sep=;\n${delimited(';')}`],
  ['titles.csv', `Tickets,,\nExported by Ana, on Monday, at noon\n\n${csv}`],
  ['blanks.csv', `\n${csv.replaceAll('\n', '\n,,\n \n')}`],
  ['trailing.csv', csv.replaceAll('\n', ',\n')],
  ['packed.csv.gz', gzipSync(csv)],
  ['no-extension', csv],
  ['raw.tsv', delimited('\t')],
  ['tabs.txt', delimited('\t')],
  ['commas.tsv', csv],
  ['rows.jsonl', objects.map((row) => JSON.stringify(row)).join('\r\n\r\n')],
  ['rows.json', JSON.stringify(objects, null, 2)],
  ['lines.json', objects.map((row) => JSON.stringify(row)).join('\n')],
  ['indented.jsonl', objects.map((row) => JSON.stringify(row, null, 2)).join('\n')],
  ['wrapped.json', JSON.stringify({ tags: ['x'], data: objects, meta: { page: 1 } })],
  ['lists.json', JSON.stringify([columns, ...cells])],
])('%s reads as the clean file does', async (name, content) => {
  expect(await read(name, content)).toMatchObject({ columns, cells, problems: [undefined, undefined] });
});

test.each([
  ['empty.csv', ' \n', {}, 'no rows'],
  ['empty.json', '[]', {}, 'no rows'],
  ['even.csv', 'one two,three;four\nfive,six;seven\n', {}, '`delimiter`'],
  ['words.csv', 'cat,dog\ncar,automobile\n', {}, '`headerRow` 1 or `noHeader`'],
  ['late.csv', 'one,two\na,b\nx,y\n', {}, '`headerRow` 2'],
  ['utf16-unmarked.csv', Buffer.from(csv, 'utf16le'), {}, '`encoding`, such as utf-16le'],
  ['cut.csv.gz', gzipSync(csv).subarray(0, 30), {}, 'incomplete gzip'],
  ['cut.json', JSON.stringify(objects).slice(0, -3), {}, 'not valid JSON'],
  ['two.json', JSON.stringify({ train: objects, test: objects }), {}, '`sheet`'],
  ['by-column.json', '{"a":{"0":"x"},"b":{"0":"y"}}', {}, 'orient="records"'],
  ['old.xls', Buffer.from('d0cf11e0a1b11ae1', 'hex'), {}, 'old or password-protected'],
  ['cut.xlsx', 'PK\x03\x04', {}, 'not a readable xlsx'],
  ['cut.parquet', 'PAR1', {}, 'not a readable Parquet'],
  ['a.csv', csv, { encoding: 'klingon' }, '`encoding` "klingon"'],
  ['a.csv', csv, { delimiter: '::' }, 'one character'],
  ['a.csv', csv, { headerRow: 9 }, 'line 9'],
  ['a.csv', csv, { inputFormat: 'xml' }, '`inputFormat`'],
])('%s is refused with its cause or remedy', async (name, content, options, message) => {
  await expect(read(name, content, options)).rejects.toMatchObject({
    kind: 'invalid-input',
    message: expect.stringContaining(message),
  });
});

test.each([
  ['even.csv', 'x,y;z\n1,2;3\n', { delimiter: ';' }, [['1,2', '3']]],
  ['words.csv', 'cat,dog\n', { header: false }, [['cat', 'dog']]],
  ['words.csv', 'Title\ncat,dog\ncar,bus\n', { headerRow: 2 }, [['car', 'bus']]],
  ['words.csv', 'cat,dog\ncar,bus\n', { a: 'Cat', b: 'Dog' }, [['car', 'bus']]],
  ['cyrillic.csv', Buffer.from('text\n\xec\xe8\xf0\n', 'latin1'), { encoding: 'windows-1251' }, [['мир']]],
  ['utf16-unmarked.csv', Buffer.from(csv, 'utf16le').swap16(), { encoding: 'utf-16be' }, cells],
  ['bom.csv', `\uFEFF${csv}`, { encoding: 'windows-1251' }, cells],
  ['two.json', '{"train":[{"a":1}],"test":[{"a":2}]}', { sheet: 'test' }, [[2]]],
  ['a.csv', 'a,b\n', { inputFormat: 'lines' }, [['a,b']]],
])('%s is settled by an option', async (name, content, options, expected) => {
  expect((await read(name, content, options)).cells).toEqual(expected);
});

test('a missing file and a folder are told apart', async () => {
  await expect(openTable(join(newFolder(), 'none.csv'))).rejects.toMatchObject({ kind: 'not-found' });
  await expect(openTable(newFolder())).rejects.toThrow('holds no file');
});

test('a pipe reads as a file does', async () => {
  const pipe = join(newFolder(), 'pipe');
  execFileSync('mkfifo', [pipe]);
  const [table] = await Promise.all([readAll(pipe), writeFile(pipe, gzipSync(csv))]);
  expect(table.cells).toEqual(cells);
  expect(table.progress()).toEqual({ done: 2, total: 2 });
});

test('prose with commas is one text a line', async () => {
  const lines = ['Hello, my card is lost', '"Well", she said'];
  expect(await read('notes.txt', lines.join('\n'))).toMatchObject({
    format: 'lines',
    cells: lines.map((line) => [line]),
  });
});

const prose = 'What is the state of the order that I sent in the morning?';

test.each([
  ['The café is on the corner of the street.', Buffer.from, []],
  ['Thanks for the help with the order 😀', Buffer.from, []],
  ['The café charged me 5 €.', windows1252, [expect.stringContaining('windows-1252')]],
])('"%s" decides the encoding, however late it comes', async (text, encode, notes) => {
  for (const before of [0, 10_000]) {
    const table = await read('late.csv', encode(`text\n${`${prose}\n`.repeat(before)}${text}\n`));
    expect([table.cells.at(-1), table.notes]).toEqual([[text], notes]);
  }
});

test('a bad byte in UTF-8 spoils only its row', async () => {
  const good = Buffer.from(`a,b\n${'Olá,é\n'.repeat(300)}`);
  const table = await read('mixed.csv', Buffer.concat([good, windows1252('Café,x\n')]));
  expect(table.cells[0]).toEqual(['Olá', 'é']);
  expect(table.problems).toEqual([...Array(300), expect.stringContaining('another encoding')]);
});

test('a row of UTF-8 in a file of Windows-1252 is reported', async () => {
  const western = windows1252(`a,b\n${prose},It costs 5 €\n`);
  const table = await read('mixed.csv', Buffer.concat([western, Buffer.from('Olá,x\n')]));
  expect(table.problems).toEqual([undefined, expect.stringContaining('another encoding')]);
});

test('JSON keeps types, long integers, late keys and lines it cannot parse', async () => {
  const table = await read(
    'a.jsonl',
    '{"id":12345678901234567890,"a":[1]}\n{"a": oops\n7\n{"a":null,"__proto__":true}\n',
  );
  expect(table.columns).toEqual(['id', 'a', '__proto__', 'unparsed']);
  expect(table.rows).toEqual([
    { line: 1, cells: [12345678901234567890n, [1], undefined, undefined] },
    { line: 2, cells: [undefined, undefined, undefined, '{"a": oops'], problem: 'The line is not valid JSON.' },
    { line: 3, cells: [undefined, undefined, undefined, 7], problem: 'The row is not a JSON object.' },
    { line: 4, cells: [undefined, null, true, undefined] },
  ]);
});

test('JSON Lines may have NaN and spare commas', async () => {
  expect((await read('a.jsonl', '{"a":"NaN,}","b":NaN,},\n')).cells).toEqual([['NaN,}', null]]);
});

test("Excel's escape for a carriage return is undone", async () => {
  const content = await workbook({ Pairs: [['text'], ['one_x000D_\ntwo']] });
  expect((await read('a.xlsx', content)).cells).toEqual([['one\r\ntwo']]);
});

test('a workbook gives its one table, with the rows numbered as in the sheet', async () => {
  const content = await workbook({
    Notes: [['Read me']],
    Pairs: [[], ['Tickets'], columns, cells[0], [8, true, null]],
  });
  expect((await read('a.xlsx', content)).rows).toEqual([
    { line: 4, cells: cells[0] },
    { line: 5, cells: [8, true, null] },
  ]);
});

test('a workbook of two tables needs `sheet`', async () => {
  const content = await workbook({ Old: [columns, cells[0]], New: [columns, cells[1]] });
  await expect(read('a.xlsx', content)).rejects.toThrow('"Old", "New". Choose one with `sheet`');
  for (const sheet of ['new', '2']) expect((await read('a.xlsx', content, { sheet })).cells).toEqual([cells[1]]);
});

test('Parquet is read across row groups', async () => {
  const columnData = [
    { name: 'id', data: [1n, 2n ** 60n, null], type: 'INT64' },
    { name: 'text', data: ['007', 'Olá', 'x'], type: 'STRING' },
  ];
  const table = await read('a.parquet', Buffer.from(parquetWriteBuffer({ columnData, rowGroupSize: 2 })));
  expect(table).toMatchObject({
    columns: ['id', 'text'],
    cells: [
      [1, '007'],
      [2n ** 60n, 'Olá'],
      [null, 'x'],
    ],
  });
});
