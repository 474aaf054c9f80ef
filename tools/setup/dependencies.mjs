import { existsSync } from 'node:fs';
import { inRoot, readJson, runInRoot, say } from './workspace.mjs';

// npm writes this last, so an interrupted install lacks it.
const INSTALLED = inRoot('node_modules', '.package-lock.json');

function satisfiesLockfile() {
  const installed = ([path, { version, optional }]) => {
    const manifest = inRoot(path, 'package.json');
    return path === '' || (existsSync(manifest) ? readJson(manifest).version === version : optional);
  };
  return existsSync(INSTALLED) && Object.entries(readJson(inRoot('package-lock.json')).packages).every(installed);
}

export const dependencies = {
  name: 'dependencies',
  inputs: () => [inRoot('package-lock.json'), INSTALLED],
  changesItsInputs: true,
  async make() {
    if (!satisfiesLockfile()) {
      say('installing dependencies');
      const flags = ['--ignore-scripts', '--include=dev', '--include=optional', '--no-audit', '--no-fund'];
      // These undo settings inherited from an outer `npm start --silent` or `npm pack --dry-run`.
      const inherited = ['--loglevel=error', '--dry-run=false', '--global=false'];
      const remedy = "could not install dependencies. Check the network and npm's settings, then try again.";
      await runInRoot('npm', ['ci', ...flags, ...inherited], remedy);
    }
    return [INSTALLED];
  },
};
