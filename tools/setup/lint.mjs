import { dependencies } from './dependencies.mjs';
import { protos } from './protos.mjs';
import { setUp } from './set-up.mjs';
import { become, inRoot, orExit, runInRoot } from './workspace.mjs';

await orExit(setUp([dependencies, protos]));
// The boundary rule reads the project graph that Nx last cached, and checks nothing if there is none.
Object.assign(process.env, { NX_DAEMON: 'false', NX_ISOLATE_PLUGINS: 'false' });
const showProjects = [inRoot('node_modules/.bin/nx'), 'show', 'projects', '--json'];
await orExit(runInRoot(process.execPath, showProjects, 'Nx could not read the projects. Fix the errors above.'));
await become(inRoot('node_modules/eslint/bin/eslint.js'), ['--max-warnings=0', ...process.argv.slice(2)]);
