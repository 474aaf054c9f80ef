import { expect, test } from 'vitest';
import { jsonLines, openCli } from '@samesay/testing/cli';
import { sharedServe } from '@samesay/testing/serve';

const cli = await openCli(['corenlp', 'en']);
const { address } = await sharedServe('en');
const env = { SAMESAY_SERVER: address };

cli.write('kilns.csv', 'id,text\nK1,"=Kiln cold,\nagain"\nK2,The glaze ran\nK3,The glaze ran\n');
cli.write(
  'decided.csv',
  '\ufeffa;b;label;a_id\r\n"=Kiln cold,\r\nagain";The glaze ran;yes;\r\nThe glaze ran;The glaze ran;no;K3\r\nx;y;;\r\n',
);

test('labels go to a server and come back as a file that gives the same groups here', async () => {
  expect(await cli.json('labels import decided.csv', { env })).toEqual({ imported: 2, conflicts: 0 });
  const contrary = { env, input: 'a,b,label\nThe glaze ran,"=Kiln cold,\nagain",0\n' };
  expect(await cli.json('labels import -', contrary)).toEqual({ imported: 0, conflicts: 1 });
  await cli.ok('labels export --out exported.csv', { env });

  const dedupe = 'dedupe kilns.csv --fast --format jsonl';
  const [served, here] = [await cli.ok(dedupe, { env }), await cli.ok(`${dedupe} --labels exported.csv`)];
  expect(jsonLines(served.stdout).map((row) => row.duplicate_of ?? '')).toEqual(['', 'K1', '']);
  expect([here.stdout, here.stderr]).toEqual([served.stdout, expect.stringContaining('2 labels obeyed')]);

  const ids = (await cli.ok('labels list', { env })).stdout.match(/^[\da-f]{12}/gm);
  expect((await cli.json(['labels', 'remove', ...ids], { env })).deletedIds).toHaveLength(2);
});
