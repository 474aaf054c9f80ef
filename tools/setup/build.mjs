import { rmSync } from 'node:fs';
import { setUp } from './set-up.mjs';
import { filesUnder, inRoot, orExit } from './workspace.mjs';

const outputs = await orExit(setUp());
if (process.argv.includes('--prune')) {
  for (const path of filesUnder(inRoot('dist'))) if (!outputs.includes(path)) rmSync(path);
}
