import { existsSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { ROOT, filesUnder, inRoot, writeAtomically } from './workspace.mjs';

const ENTRY = inRoot('apps/web/src/page.tsx');

// The page takes a few pure functions from libs whose other files need Node. Those imports fall away with their files.
const withoutNode = {
  name: 'without-node',
  setup(build) {
    build.onResolve({ filter: /^[^./]/ }, ({ path }) =>
      /^(preact|@samesay)\b/.test(path) ? undefined : { external: true, sideEffects: false },
    );
  },
};

async function bundlePage() {
  const { build } = await import('esbuild');
  const { outputFiles, metafile } = await build({
    absWorkingDir: ROOT,
    entryPoints: [ENTRY, inRoot('apps/web/src/page.css')],
    outdir: 'dist/web',
    tsconfig: 'apps/web/tsconfig.json',
    bundle: true,
    minify: true,
    format: 'esm',
    target: ['chrome114', 'firefox125', 'safari17'],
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

export const page = {
  name: 'page',
  inputs: () =>
    [...filesUnder(inRoot('apps/web')), ...filesUnder(inRoot('libs'))]
      .filter((path) => !/\.(test|fixture)\.ts$/.test(path))
      .concat(['package-lock.json', 'tools/setup/page.mjs'].map((name) => inRoot(name))),
  async make() {
    if (!existsSync(ENTRY)) return [];
    const copies = filesUnder(inRoot('apps/web/public')).map((source) => ({
      path: inRoot('dist/web', basename(source)),
      contents: readFileSync(source),
    }));
    const files = [...(await bundlePage()), ...copies];
    for (const { path, contents } of files) writeAtomically(path, contents);
    return files.map(({ path }) => path);
  },
};
