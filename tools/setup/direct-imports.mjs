// An esbuild plugin. When it splits chunks, esbuild takes an import from a lib's index.ts to need the whole lib, so
// that `samesay --version` would load zod, and `compare` NATS. This points each name at the file that defines it.
import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { inRoot } from './workspace.mjs';

const IMPORT = /^import \{([^}]*)\} from '(@samesay\/[\w-]+)';/gm;
const REEXPORT = /^export (?:\{([^}]*)\}|\*) from '(\.[^']+)';/gm;
const DEFINITION = /^export (?:const|function|class|enum) (\w+)/gm;

const namesIn = (list) => list.split(',').flatMap((name) => name.trim() || []);

/** The file of each value that an index.ts exports. */
function filesByName(index) {
  const files = new Map();
  for (const [, list, from] of readFileSync(index, 'utf8').matchAll(REEXPORT)) {
    const file = resolve(dirname(index), `${from}.ts`);
    const names = list ? namesIn(list) : [...readFileSync(file, 'utf8').matchAll(DEFINITION)].map(([, name]) => name);
    for (const name of names) files.set(name, file);
  }
  return files;
}

/** Gives a function from a file's source to the same with direct imports. It reads each index.ts once. */
export function importRewriter() {
  const { paths = {} } = JSON.parse(readFileSync(inRoot('tsconfig.base.json'), 'utf8')).compilerOptions;
  const libs = new Map();

  function direct(statement, list, lib) {
    if (!paths[lib]) return statement;
    if (!libs.has(lib)) libs.set(lib, filesByName(inRoot(paths[lib][0])));
    const imports = namesIn(list)
      .filter((name) => !name.startsWith('type '))
      .map((name) => `import { ${name} } from ${JSON.stringify(libs.get(lib).get(name.split(' ')[0]) ?? lib)};`);
    // The line breaks stay, so that errors give the right line.
    return imports.join('') + statement.replace(/[^\n]/g, '');
  }

  return (source) => source.replace(IMPORT, direct);
}

export const directImports = {
  name: 'direct-imports',
  setup(build) {
    const rewrite = importRewriter();
    build.onLoad({ filter: /\.ts$/ }, ({ path }) => ({ contents: rewrite(readFileSync(path, 'utf8')), loader: 'ts' }));
  },
};
