import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { build } from 'esbuild';
import { ROOT, filesUnder, inRoot, orExit, writeAtomically } from './workspace.mjs';

// The page takes a few pure functions from libs whose other files need Node. Those imports fall away with their files.
const withoutNode = {
  name: 'without-node',
  setup(build) {
    build.onResolve({ filter: /^[^./]/ }, ({ path }) =>
      /^(preact|csv-stringify|@jest\/diff-sequences|@samesay)\b/.test(path)
        ? undefined
        : { external: true, sideEffects: false },
    );
  },
};

async function bundlePage() {
  const { outputFiles, metafile } = await build({
    absWorkingDir: ROOT,
    entryPoints: ['apps/web/src/page.tsx', 'apps/web/src/page.css'],
    outdir: 'dist/web',
    tsconfig: 'apps/web/tsconfig.json',
    bundle: true,
    minify: true,
    format: 'esm',
    target: ['chrome114', 'firefox125', 'safari17'],
    alias: { 'csv-stringify/sync': 'csv-stringify/browser/esm/sync' },
    plugins: [withoutNode],
    metafile: true,
    logLevel: 'warning',
    write: false,
  }).catch((error) => {
    throw error.errors ? new Error('the build of the web page failed. Fix the errors above.') : error;
  });
  const missing = Object.values(metafile.outputs).flatMap(({ imports }) => imports.map(({ path }) => path));
  if (missing.length > 0)
    throw new Error(`the web page uses code that imports ${missing.join(', ')}. Use only what runs in a browser.`);
  return outputFiles;
}

for (const { path, contents } of await orExit(bundlePage())) writeAtomically(path, contents);
for (const source of filesUnder(inRoot('apps/web/public')))
  writeAtomically(inRoot('dist/web', basename(source)), readFileSync(source));
