import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { createServer } from 'node:net';
import { homePath } from '@samesay/provision';
import { expect, test, vi } from 'vitest';
import { connectNats, JobStore } from './index';
import { afterTest, eventually, startServer } from './nats.fixture';

test('callers at once share one loopback server, which only its starter stops', async () => {
  const servers = await Promise.all([startServer(), startServer(), startServer()]);
  expect(new Set(servers.map(({ address }) => address)).size).toBe(1);
  expect(servers[0].address).toMatch(/^127\.0\.0\.1:/);
  expect(servers.filter(({ started }) => started)).toHaveLength(1);
  await servers.find(({ started }) => !started)?.stop();
  expect((await startServer()).started).toBe(false);
});

test('a connection restarts a killed local server on its port, with its data', async () => {
  const server = await startServer();
  const nats = await connectNats();
  afterTest(() => nats.stop());
  const jobs = await JobStore.open(nats);
  const { id } = await jobs.submit('score', {});
  expect(nats.startedServer).toBe(false);

  process.kill(server.pid, 'SIGKILL');
  await eventually(() => expect(nats.startedServer && nats.online).toBe(true));
  expect((await jobs.get(id)).state).toBe('queued');
  expect((await startServer()).address).toBe(server.address);
});

test('a port that another program has taken since is given up', async () => {
  const first = await startServer();
  await first.stop();
  const stranger = createServer((socket) => socket.end('hello'));
  await once(stranger.listen(Number(first.address.split(':')[1]), '127.0.0.1'), 'listening');
  afterTest(() => stranger.close());
  const second = await startServer();
  expect(second.started).toBe(true);
  expect(second.address).not.toBe(first.address);
});

test('a server that cannot start is reported with its log', async () => {
  await (await startServer()).stop();
  const script = '#!/bin/sh\n[ "$1" = --version ] && echo "nats-server: v2.10.0" && exit\necho "no disk"; exit 1\n';
  await writeFile(homePath('broken'), script, { mode: 0o755 });
  vi.stubEnv('SAMESAY_NATS_SERVER', homePath('broken'));
  await expect(startServer()).rejects.toThrow(/ended at start \(no disk\).*server\.log/);
});

test('SAMESAY_NATS_URL attaches; if nothing is there, the error names it without its password', async () => {
  const server = await startServer();
  vi.stubEnv('SAMESAY_NATS_URL', `nats://${server.address}`);
  await (await connectNats()).stop();
  await server.stop();
  vi.stubEnv('SAMESAY_NATS_URL', `nats://ana:secret@${server.address}`);
  await expect(connectNats()).rejects.toMatchObject({
    kind: 'unavailable',
    message: expect.stringContaining(`Cannot use NATS at nats://${server.address} `),
  });
});
