import { expect, test } from 'vitest';
import { localNats, shareNats } from './index';
import { afterTest } from './nats.fixture';

test('the command that started the server stops it when alone', async () => {
  await (await shareNats()).leave();
  const next = await localNats();
  afterTest(next.stop);
  expect(next.started).toBe(true);
});

test('it leaves the server to a command that is still at work', async () => {
  const [first, second] = [await shareNats(), await shareNats()];
  afterTest(() => first.nats.stop());
  await first.leave();
  await expect(second.nats.ask(() => second.nats.admin.getAccountInfo())).resolves.toMatchObject({ streams: 0 });
  await second.leave();
});
