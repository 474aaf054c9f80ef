import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { bundleTool } from './bundles.mjs';
import { setUp } from './set-up.mjs';
import { ROOT, become, orExit, returnToUsersFolder, say } from './workspace.mjs';

returnToUsersFolder();
const [name, ...args] = process.argv.slice(2);
const source = name && [resolve(name), resolve(ROOT, name)].find(existsSync);
if (!source) {
  say(`${name ? `there is no file ${name}` : 'no tool was named'}. Use: npm run tool -- tools/NAME/main.ts ARGS`);
  process.exit(2);
}
await become(await orExit(setUp().then(() => bundleTool(source))), args);
