import { setUp } from './set-up.mjs';
import { become, inRoot, orExit } from './workspace.mjs';

await orExit(setUp());
await become(inRoot('node_modules', 'vitest', 'vitest.mjs'), ['run', ...process.argv.slice(2)]);
