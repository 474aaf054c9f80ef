import { setUp } from './set-up.mjs';
import { become, inRoot, orExit, returnToUsersFolder } from './workspace.mjs';

await orExit(setUp());
returnToUsersFolder();
await become(inRoot('dist', 'cli.js'), process.argv.slice(2));
