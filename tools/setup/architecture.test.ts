import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { withScratchFolder } from '@samesay/provision';
import { ROOT, inRoot, readJson } from './workspace.mjs';

const readGraph = () =>
  withScratchFolder(join(tmpdir(), 'samesay-graph-'), async (folder) => {
    const file = join(folder, 'graph.json');
    const env = { ...process.env, NX_DAEMON: 'false', NX_ISOLATE_PLUGINS: 'false' };
    execFileSync(process.execPath, [inRoot('node_modules/.bin/nx'), 'graph', `--file=${file}`], { cwd: ROOT, env });
    return readJson(file).graph;
  });

it("lists Nx's projects on the architecture page, with their tags and what they build on", async () => {
  const { nodes, dependencies } = await readGraph();
  const importsOf = (name: string): string[] => [...new Set<string>(dependencies[name].map(({ target }) => target))];
  const reached = new Map<string, Set<string>>();
  const reachOf = (name: string): Set<string> =>
    reached.get(name) ??
    reached.set(name, new Set(importsOf(name).flatMap((other) => [other, ...reachOf(other)]))).get(name);
  const nearest = (name: string): string[] =>
    importsOf(name).filter((other, _, all) => !all.some((third) => reachOf(third).has(other)));
  const inGraph = Object.keys(nodes).map(
    (name) => `${name} | ${nodes[name].data.tags} | ${nearest(name).sort().join(', ')}`,
  );

  const rows = readFileSync(inRoot('docs/architecture.md'), 'utf8').matchAll(
    /^\| `([\w-]+)` \| (\w+) \|.*\| ?(.*?) \|$/gm,
  );
  expect([...rows].map(([, ...cells]) => cells.join(' | ')).sort()).toEqual(inGraph.sort());
});
