import { spawn, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';

/** What `samesay serve --json` prints. */
export interface Listening {
  address: string;
  url: string;
}

/** Runs the work while `program serve` listens on free ports. */
export async function withServe<Result>(
  program: string,
  flags: string[],
  options: SpawnOptions,
  work: (listening: Listening) => Promise<Result>,
): Promise<Result> {
  const child = spawn(program, ['serve', '--port', '0', '--json', ...flags], {
    ...options,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const [ended, log] = [once(child, 'exit'), text(child.stderr)];
  try {
    for await (const line of createInterface(child.stdout)) return await work(JSON.parse(line) as Listening);
    throw new Error(`serve ended at its start:\n${await log}`);
  } finally {
    child.kill();
    await ended;
  }
}
