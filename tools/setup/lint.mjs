import { spawnSync } from 'node:child_process';
import { dependencies } from './dependencies.mjs';
import { protos } from './protos.mjs';
import { setUp } from './set-up.mjs';
import { become, inRoot, orExit, say } from './workspace.mjs';

await orExit(setUp([dependencies, protos]));
// The boundary rule reads the project graph that Nx last cached, and checks nothing if there is none.
const env = { ...process.env, NX_DAEMON: 'false', NX_ISOLATE_PLUGINS: 'false' };
const nx = spawnSync(process.execPath, [inRoot('node_modules/.bin/nx'), 'show', 'projects'], { env, encoding: 'utf8' });
if (nx.status !== 0) {
  say(`Nx could not read the projects:\n${nx.stdout}${nx.stderr}`);
  process.exit(1);
}
await become(inRoot('node_modules/eslint/bin/eslint.js'), ['--max-warnings=0', ...process.argv.slice(2)]);
