import { rmSync } from 'node:fs';
import { setUp } from './set-up.mjs';
import { filesUnder, inRoot, orExit, say } from './workspace.mjs';

// To build a git package, npm runs `npm install` in a temporary clone. That run inherits --global, and links the clone
// over the folder that is being installed.
if (process.env._PACOTE_NO_PREPARE_ && process.env.npm_config_global === 'true') {
  say('npm cannot build from git with --global. Run "npm pack git+URL", then "npm install --global samesay-*.tgz".');
  process.exit(1);
}

const outputs = await orExit(setUp());
if (process.argv.includes('--prune')) {
  for (const path of filesUnder(inRoot('dist'))) if (!outputs.includes(path)) rmSync(path);
}
