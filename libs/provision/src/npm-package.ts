import { writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { SamesayError, messageOf } from '@samesay/errors';
import { buildOnce } from './lock';
import { homePath, packagePath, readManifest } from './paths';
import { withStep } from './progress';
import { run } from './run';

function findInstalled(name: string, version: string): string | undefined {
  const searched = createRequire(packagePath('package.json')).resolve.paths(name) ?? [];
  return searched.map((folder) => join(folder, name)).find((folder) => readManifest(folder).version === version);
}

async function install(name: string, version: string, folder: string): Promise<void> {
  await writeFile(join(folder, 'package.json'), JSON.stringify({ private: true, dependencies: { [name]: version } }));
  // The last three undo settings inherited from an outer `npm start --silent` or `npm install --global`.
  const flags = [
    '--ignore-scripts',
    '--no-audit',
    '--no-fund',
    '--loglevel=error',
    '--global=false',
    '--prefix',
    folder,
  ];
  try {
    await run('npm', ['install', ...flags], { cwd: folder });
  } catch (cause) {
    const message = `Cannot install ${name} ${version}. Check the network and npm's settings, then try again.`;
    throw new SamesayError('unavailable', `${message} ${messageOf(cause)}`, { cause });
  }
}

/**
 * The folder of this exact version of an npm package: a copy that samesay already resolves, else one installed
 * under the home folder with no install scripts. `afterInstall` completes a new copy before it moves into place.
 */
export async function obtainNpmPackage(
  name: string,
  version: string,
  afterInstall?: (packageFolder: string) => Promise<void>,
): Promise<string> {
  const installed = findInstalled(name, version);
  if (installed) return installed;
  const home = homePath('runtimes', `${name.replace('/', '+')}-${version}-${process.platform}-${process.arch}`);
  await buildOnce(home, async (folder) => {
    await withStep(`Installing ${name} ${version}`, () => install(name, version, folder));
    await afterInstall?.(join(folder, 'node_modules', name));
  });
  return join(home, 'node_modules', name);
}
