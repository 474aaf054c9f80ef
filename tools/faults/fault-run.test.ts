import { expect, test } from 'vitest';
import { temporaryHome } from '../../libs/client/src/home.fixture';
import { runFaults } from './fault-run';

await temporaryHome(['nats', 'tensorflow']);

test('with each service, CoreNLP and NATS killed once, every job has its rows and no write is lost', async () => {
  const events: string[] = [];
  const report = await runFaults({
    kills: 10,
    seed: 1,
    rows: 160,
    pauseMs: 500,
    onEvent: (text) => events.push(text),
  });
  expect(report.problems, events.join('\n')).toEqual([]);
  expect(Object.keys(report.kills)).toHaveLength(10);
  for (const { accepted, identical } of Object.values(report.jobs)) expect(identical).toBe(Math.max(accepted, 1));
  expect(report.writes.acknowledged + report.writes.unacknowledged).toBeGreaterThan(0);
}, 900_000);
