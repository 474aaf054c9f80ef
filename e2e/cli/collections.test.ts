import { execFile } from 'node:child_process';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { CollectionServiceDefinition } from '@samesay/proto';
import { bind, startService } from '@samesay/rpc';
import { packagePath } from '@samesay/system';
import { afterFile, MODELS, scratch, startNats, startReplica } from '@samesay/testing/collections';
import { expect, test } from 'vitest';

function collections(...args: string[]) {
  return new Promise<{ code: unknown; stdout: string; stderr: string }>((resolve) =>
    execFile(
      process.execPath,
      [packagePath('dist', 'cli.js'), 'collections', ...args],
      { cwd: scratch },
      (error, stdout, stderr) => resolve({ code: error?.code ?? 0, stdout, stderr }),
    ),
  );
}

const rowsOf = ({ stdout }: { stdout: string }) =>
  stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
const write = (name: string, ...lines: string[]) => writeFile(join(scratch, name), lines.join('\n'));

await write('old.csv', 'id,text,team', '007,the cat left,web', '008,,web', '009,=bo paid ana,app');
await write('new.csv', 'text', 'The Cat left', 'my password');

test("on this machine's NATS, a collection outlasts the server", async () => {
  const model = ['--model', MODELS.en];
  expect(await collections('create', 'local', ...model)).toMatchObject({ code: 0 });
  const added = await collections('add', 'local', 'old.csv', '--json', ...model);
  expect(rowsOf(added)).toMatchObject([{ rows: 3, added: 2, failed: 1 }]);
  expect(added.stderr).toMatch(/Line 3 was not added. .* empty/);
  expect(rowsOf(await collections('search', 'local', 'THE cat left', '--json', ...model))).toMatchObject([
    [{ id: '007', text: 'the cat left', metadata: { team: 'web' } }],
  ]);
});

test('with --server: add if new, match, list, export, restore and drop', async () => {
  const replica = await startReplica(await startNats());
  const { address, stop } = await startService({
    name: 'gateway',
    services: [bind(CollectionServiceDefinition, replica)],
  });
  afterFile(stop);
  const remote = (...args: string[]) => collections(...args, '--server', address);
  await replica.createCollection({ name: 'tickets', model: '', allowExisting: false });
  await remote('add', 'tickets', 'old.csv');

  const matched = await remote(
    'match',
    'tickets',
    'new.csv',
    '--where',
    'team=app',
    '--where',
    'team=web',
    '--format',
    'jsonl',
  );
  expect(rowsOf(matched)).toMatchObject([{ matches: [{ id: '007' }] }, { matches: [] }]);
  const added = await remote(
    'add',
    'tickets',
    'new.csv',
    '--if-new',
    '--meta',
    'team=new',
    '--out',
    '-',
    '--format',
    'jsonl',
  );
  expect(rowsOf(added)).toMatchObject([{ status: 'duplicate', duplicate_of: '007' }, { status: 'added' }]);

  await remote('entries', 'tickets', '--where', 'team!=new', '--out', 'entries.csv');
  expect(await readFile(join(scratch, 'entries.csv'), 'utf8')).toContain("009,'=bo paid ana");
  expect((await remote('add', 'tickets', 'entries.csv')).stdout).toBe('0 added, 2 unchanged.\n');

  await remote('export', 'tickets', '--out', 'tickets.jsonl.gz');
  expect((await remote('restore', 'copy', 'tickets.jsonl.gz')).stdout).toMatch(/copy: 3 entries/);
  expect(await remote('restore', 'wrong', 'old.csv')).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/header/),
  });
  await remote('drop', 'tickets');
  expect(await remote('get', 'tickets', '007')).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/no collection/),
  });
  expect((await replica.getEntry({ collection: 'copy', id: '009' })).entry?.text).toBe('=bo paid ana');
});

/** Gives a function that runs a command against it. */
async function serveReplica() {
  const services = [bind(CollectionServiceDefinition, await startReplica(await startNats()))];
  const { address, stop } = await startService({ name: 'gateway', services });
  afterFile(stop);
  return (...args: string[]) => collections(...args, '--server', address);
}

test('keeps the metadata key __proto__ from a file, through gRPC, a filter, an export and a restore', async () => {
  const remote = await serveReplica();
  await remote('create', 'keys');
  await write('keys.csv', 'id,text,__proto__,constructor', '1,the cat,a,b', '2,the dog,,b');
  await remote('add', 'keys', 'keys.csv');
  await remote('export', 'keys', '--out', 'keys.jsonl');
  await remote('restore', 'keys-copy', 'keys.jsonl');
  const { stdout } = await remote('entries', 'keys-copy', '--where', '__proto__=a', '--format', 'jsonl');
  expect(stdout).toBe('{"id":"1","text":"the cat","metadata":{"__proto__":"a","constructor":"b"}}\n');
});

test('a cache keeps its answers through a listing and an export, and deletes by filter', async () => {
  const remote = await serveReplica();
  await remote('create', 'cache', '--ttl', '1d', '--max-entries', '2');
  await remote(
    'add',
    'cache',
    '--id',
    'a',
    '--text',
    'the cat',
    '--payload',
    '=yes',
    '--meta',
    'rank=9',
    '--ttl',
    '1h',
  );
  await remote('entries', 'cache', '--out', 'cache.csv');
  await remote('add', 'cache', 'cache.csv');
  await remote('export', 'cache', '--out', 'cache.jsonl');
  expect((await remote('restore', 'cache-copy', 'cache.jsonl')).stdout).toMatch(/after 1d. It keeps the latest 2/);
  const { expireTime, ...found } = JSON.parse((await remote('get', 'cache-copy', 'a', '--json')).stdout);
  expect(found).toEqual({ id: 'a', text: 'the cat', metadata: { rank: '9' }, payload: '=yes' });
  expect(Date.parse(expireTime) - Date.now()).toBeLessThan(3_600_000);
  expect((await remote('delete', 'cache', '--where', 'rank<10')).stdout).toBe('1 deleted.\n');
});

test.each([
  [['add', 'tickets'], /either a file or --text/],
  [['add', 'tickets', 'new.csv', '--fast'], /with --if-new/],
  [['search', 'tickets', 'a', '--where', 'size'], /KEY=VALUE/],
])('refuses %j', async (args, message) => {
  expect(await collections(...args)).toMatchObject({ code: 2, stderr: expect.stringMatching(message) });
});
