import { readFileSync, rmSync } from 'node:fs';
import { relative } from 'node:path';
import { filesUnder, inRoot, inState, runInRoot, writeAtomically } from './workspace.mjs';

export const protos = {
  name: 'protos',
  inputs: () => [
    ...filesUnder(inRoot('proto')),
    ...['buf.yaml', 'buf.gen.yaml', 'package-lock.json'].map((name) => inRoot(name)),
  ],
  async make() {
    // buf empties its output folder first, which would break a test or a compiler that is reading it.
    const staging = inState('generated');
    const args = [inRoot('node_modules/.bin/buf'), 'generate', '--output', staging];
    await runInRoot(process.execPath, args, 'could not generate code from proto/. Fix the errors above.');
    const outputs = filesUnder(staging).map((path) => {
      const output = inRoot(relative(staging, path));
      writeAtomically(output, readFileSync(path));
      return output;
    });
    for (const path of filesUnder(inRoot('libs/proto/src/generated'))) if (!outputs.includes(path)) rmSync(path);
    rmSync(staging, { recursive: true });
    return outputs;
  },
};
