import { mkdirSync, readdirSync, renameSync, rmSync, statSync, utimes, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { say } from './workspace.mjs';

const HEARTBEAT_MS = 2_000;
// Catches a dead holder whose pid has gone to another process.
const STALE_MS = 60_000;

function isHeld(folder, pid) {
  try {
    if (Date.now() - statSync(join(folder, pid)).mtimeMs > STALE_MS || Number(pid) === process.pid) return false;
    return process.kill(Number(pid), 0);
  } catch (error) {
    return error.code === 'EPERM';
  }
}

// The lock is a folder with one file, named for its holder. A rename replaces only an empty folder, and clearing
// a dead holder removes only that holder's file, so two waiters cannot both win.
function tryLock(folder) {
  const claim = `${folder}-${process.pid}`;
  mkdirSync(claim, { recursive: true });
  writeFileSync(join(claim, String(process.pid)), '');
  try {
    renameSync(claim, folder);
    return true;
  } catch (error) {
    rmSync(claim, { recursive: true });
    if (error.code !== 'ENOTEMPTY' && error.code !== 'EEXIST') throw error;
    for (const pid of readdirSync(folder)) if (!isHeld(folder, pid)) rmSync(join(folder, pid), { force: true });
    return false;
  }
}

/** Runs the work while no other process holds the lock `folder`. */
export async function withLock(folder, work) {
  for (let attempt = 0; !tryLock(folder); attempt++) {
    if (attempt === 20) say('waiting for another run to finish setting up');
    await sleep(100);
  }
  const mine = join(folder, String(process.pid));
  const heartbeat = setInterval(() => utimes(mine, new Date(), new Date(), () => {}), HEARTBEAT_MS);
  try {
    return await work();
  } finally {
    clearInterval(heartbeat);
    rmSync(mine, { force: true });
  }
}
