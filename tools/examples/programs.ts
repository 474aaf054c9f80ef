import { delimiter, dirname, join } from 'node:path';
import { condaInstall, findOnPath, homePath, run, type RunOptions } from '@samesay/system';

/** Puts a program on PATH for the commands that get these options. It comes from PATH, else from conda-forge. */
export async function using(program: string, condaPackage: string, cwd: string): Promise<RunOptions> {
  const prefix = homePath('programs', `examples-${condaPackage}`);
  const found = findOnPath(program);
  if (!found) await condaInstall(prefix, [condaPackage]);
  return { cwd, env: { PATH: (found ? dirname(found) : join(prefix, 'bin')) + delimiter + process.env.PATH } };
}

/** The options that run `python` in a folder, with the packages of its requirements.txt and any others. */
export async function pythonIn(folder: string, ...others: string[]): Promise<RunOptions> {
  const options = await using('python3', 'python', folder);
  const environment = homePath('programs', 'examples-venv');
  await run('python3', ['-m', 'venv', environment], options);
  const inside = { cwd: folder, env: { PATH: join(environment, 'bin') + delimiter + process.env.PATH } };
  await run('python', ['-m', 'pip', 'install', '--no-compile', '-r', 'requirements.txt', ...others], inside);
  return inside;
}
