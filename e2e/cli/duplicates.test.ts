import { expect, test } from 'vitest';
import { openTable } from '@samesay/tables';
import { jsonLines, openCli } from '@samesay/testing/cli';
import { sharedServe } from '@samesay/testing/serve';

const cli = await openCli(['corenlp', 'en']);
const { address } = await sharedServe('en');

const TICKETS = [
  'Ref;Subject;Body',
  '007;Export fails;Order 48213 is missing from the file.',
  '008;=1+1;Please add a dark mode.',
  '009;Export fails;"Hi,\nOrder 99107 is missing from the file.\nThanks"',
  '010;;',
];
cli.write('tickets.csv', TICKETS.join('\r\n'));
const DEDUPE = 'dedupe tickets.csv --same request --clean --id ref';

test('dedupe gives every row back, and the same rows from a server', async () => {
  const { stdout, stderr } = await cli.ok(DEDUPE);
  expect(stdout).toContain('Ref;Subject;Body;group;duplicate_of;probability;error\n007;');
  expect(stdout).toContain('Thanks";1;007;0.999;\n010;;;;;;Text to compare is empty.');
  expect(stderr).toMatch(/4 rows: 1 duplicate .*Largest groups/s);
  expect(await cli.json(`${DEDUPE} --server ${address} --out served.csv`)).toMatchObject({ rows: 4, groups: 1 });
  expect(cli.read('served.csv')).toBe(stdout);
});

test('a server takes several files as one, and gives back a workbook and the removed rows', async () => {
  cli.write('more.jsonl', '{"Ref": "011", "Subject": "=1+1", "Body": "Please add a dark mode."}\n');
  await cli.ok(`dedupe tickets.csv more.jsonl --server ${address} --kept-only --out kept.xlsx --removed gone.jsonl`);
  expect(jsonLines(cli.read('gone.jsonl'))).toMatchObject([
    { Ref: '011', duplicate_of: '008', reason: 'same text', source_file: 'more.jsonl' },
  ]);
  const kept = [];
  for await (const { cells } of (await openTable(cli.path('kept.xlsx'))).rows) kept.push(cells.slice(0, 2).join());
  expect(kept).toEqual(['007,Export fails', '008,=1+1', '009,Export fails', '010,']);
});

test('a sample shows the text compared and writes no rows', async () => {
  const { stdout } = await cli.ok(`${DEDUPE} --sample 9 --server ${address} --out none.csv`);
  expect(stdout).toMatch(/009 {2}Export fails Order is missing from the file\.\n.*whole run will take/s);
  expect(cli.files()).not.toContain('none.csv');
});

test('match looks in a file, here or on a server, and in a collection', async () => {
  const match = async (flags: string) =>
    jsonLines(
      (await cli.ok(`match - --fast --format jsonl ${flags}`, { input: 'text\nPlease add a dark mode!\n' })).stdout,
    );
  const inFile = '--against tickets.csv --against-column body --against-id ref';
  const rows = await match(inFile);
  expect(rows).toMatchObject([{ matches: [{ id: '008' }] }]);
  expect(await match(`${inFile} --server ${address}`)).toEqual(rows);
  await cli.ok(`collections create wishes --server ${address}`);
  await cli.ok(`collections add wishes tickets.csv --column body --id ref --server ${address}`);
  expect(await match(`--against wishes --server ${address}`)).toMatchObject([{ matches: [{ id: '008' }] }]);
});

test('bad usage is refused before any work', async () => {
  await cli.fails(2, 'same file as the input', `${DEDUPE} --server ${address} --out tickets.csv`);
  await cli.fails(2, 'Add --same request', 'calibrate tickets.csv --groups subject');
  await cli.fails(2, 'Give --out', `${DEDUPE} --json`);
  await cli.fails(2, 'taken as a collection', 'match tickets.csv --against collection:wishes --clean');
});
