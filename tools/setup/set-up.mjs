import { createHash } from 'node:crypto';
import { existsSync, statSync } from 'node:fs';
import { bundles } from './bundles.mjs';
import { dependencies } from './dependencies.mjs';
import { withLock } from './lock.mjs';
import { page } from './page.mjs';
import { protos } from './protos.mjs';
import { inState, readJson, writeAtomically } from './workspace.mjs';

const OLDEST_NODE = 20;
const STAMP_FORMAT = 1;

// Any change counts, not only a newer time: a file can also be removed, or replaced by an older one.
function fingerprint(step) {
  const hash = createHash('sha256');
  for (const path of step.inputs()) {
    const stats = statSync(path, { throwIfNoEntry: false });
    hash.update(`${path} ${stats?.size} ${stats?.mtimeMs}\n`);
  }
  return hash.digest('hex');
}

const stampPath = (step) => inState(`${step.name}.json`);

/** The step's outputs, if they are all there and its inputs have not changed since. */
function freshOutputs(step) {
  try {
    const { format, inputs, outputs } = readJson(stampPath(step));
    return format === STAMP_FORMAT && inputs === fingerprint(step) && outputs.every(existsSync) ? outputs : undefined;
  } catch {
    return undefined;
  }
}

async function remake(step) {
  // Taken first, so that an edit made during the step leaves it stale.
  const before = fingerprint(step);
  const outputs = await step.make();
  const inputs = step.changesItsInputs ? fingerprint(step) : before;
  writeAtomically(stampPath(step), JSON.stringify({ format: STAMP_FORMAT, inputs, outputs }));
  return outputs;
}

/** Brings each step up to date, in order, and gives all their outputs. With nothing to do, it takes no lock. */
export async function setUp(steps = [dependencies, protos, bundles, page]) {
  if (parseInt(process.versions.node) < OLDEST_NODE) {
    throw new Error(`this is Node ${process.versions.node}. Install Node ${OLDEST_NODE} or later.`);
  }
  const fresh = steps.map(freshOutputs);
  if (fresh.every(Boolean)) return fresh.flat();
  return withLock(inState('lock'), async () => {
    const outputs = [];
    for (const step of steps) outputs.push(...(freshOutputs(step) ?? (await remake(step))));
    return outputs;
  });
}
