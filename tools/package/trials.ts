import assert from 'node:assert/strict';
import { cp, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { packagePath, run } from '@samesay/system';
import { EXAMPLE_RUNS } from '../examples/runs';
import { withServe } from '../examples/with-serve';
import type { Newcomer } from './newcomer';

const SAME: string[] = ['The council closed the old bridge.', 'The old bridge was closed by the council.'];

const CONSUMER: string = `
import { openSamesay, SamesayError, type Verdict } from 'samesay';

const samesay = await openSamesay(OPTIONS);
const verdict: Verdict = await samesay.compare('${SAME[0]}', '${SAME[1]}');
const failed = (await samesay.compareMany([{ a: 'Alone.', b: '' }]))[0]!;
// @ts-expect-error: a result may be an error.
const unchecked: number = failed.probability;
const rows = await samesay.dedupe(${JSON.stringify(SAME)});
console.log(verdict.paraphrase, failed.error instanceof SamesayError, unchecked, rows[1]?.duplicateOf);
`;

/** Compiles strictly with no types but the package's own, then runs. It never calls `close`. */
async function useLibrary(user: Newcomer, project: string, options: object): Promise<void> {
  await writeFile(join(project, 'consumer.mts'), CONSUMER.replace('OPTIONS', JSON.stringify(options)));
  const strictness = ['--strict', '--noUncheckedIndexedAccess', '--exactOptionalPropertyTypes'];
  const tsc = packagePath('node_modules/.bin/tsc');
  await run(tsc, [...strictness, '--module', 'nodenext', '--target', 'es2022', 'consumer.mts'], { cwd: project });
  assert.equal(await user.run(project, process.execPath, 'consumer.mjs'), 'true true undefined 0\n');
}

/** From a copy in the project, as a user would start from one. */
async function runExamples(user: Newcomer, project: string): Promise<void> {
  const folder = join(project, 'examples');
  await user.run(project, 'cp', '-R', join('node_modules', 'samesay', 'examples'), folder);
  for (const { args, code, printed } of EXAMPLE_RUNS) {
    const result: { code?: number; stdout: string } = await user.run(folder, process.execPath, ...args).then(
      (stdout) => ({ stdout }),
      (error) => error,
    );
    assert.match(result.stdout, printed);
    assert.equal(result.code ?? 0, code);
  }
  await user.run(project, join('node_modules', '.bin', 'samesay'), 'collections', 'drop', 'prompt-cache');
}

async function loadPage(url: string): Promise<void> {
  const page = await (await fetch(url)).text();
  const parts = [...page.matchAll(/(?:src|href)="([^"#]+\.\w+)"/g)].map(([, path]) => path);
  assert(
    parts.some((path) => path.endsWith('.js')),
    `The page names no script:\n${page}`,
  );
  for (const path of [...parts, 'openapi.json']) assert.equal((await fetch(new URL(path, url))).status, 200, path);
}

/** It takes the whole way, through the parser. */
export async function tryCompare(user: Newcomer, program: string): Promise<void> {
  const printed = await user.run(user.home, program, 'compare', ...SAME, '--full', '--json');
  const { paraphrase, stage, flags } = JSON.parse(printed) as Record<string, unknown>;
  assert.deepEqual([paraphrase, stage, flags], [true, 'syntax', []]);
}

/** Uses the copy of samesay that `project` has installed. */
export async function tryInstalled(user: Newcomer, project: string, passed: (what: string) => void): Promise<void> {
  const program = join(project, 'node_modules', '.bin', 'samesay');
  const samesay = (...args: string[]): Promise<string> => user.run(project, program, ...args);

  await tryCompare(user, program);
  passed('compare');

  await cp(packagePath('examples', 'tickets.csv'), join(project, 'tickets.csv'));
  const grouped = await samesay('dedupe', 'tickets.csv', '--restart', '--removed', 'removed.xlsx');
  assert.match(grouped, /^T3,.*,T1,/m);
  await samesay('dedupe', 'removed.xlsx', '--out', 'removed.parquet');
  passed('dedupe');

  await useLibrary(user, project, {});
  passed('library, embedded');

  await runExamples(user, project);
  passed('examples');

  await withServe(program, [], user.optionsIn(project), async ({ address, url }) => {
    assert.equal(await samesay('dedupe', 'tickets.csv', '--server', address), grouped);
    await loadPage(url);
    passed('serve, a job and the page');
    await useLibrary(user, project, { server: address });
    passed('library, remote');
  });
}
