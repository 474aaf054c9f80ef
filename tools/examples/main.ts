// Runs the grpcurl, Python and Go examples against a gateway that needs a key, with stubs generated from proto/.
//   npm run tool -- tools/examples/main.ts [grpcurl] [python] [go]
// Each program comes from PATH, else from conda-forge.
import assert from 'node:assert/strict';
import { readdir } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openSamesay } from '@samesay/sdk';
import { packagePath, withScratchFolder, run } from '@samesay/system';
import { pythonIn, using } from './programs';
import { withServe, type Listening } from './with-serve';

/** Each gives what its example prints. */
const EXAMPLES: Record<string, (address: string) => Promise<string>> = {
  async grpcurl(address) {
    return run('sh', ['tools/examples/grpcurl.sh', address], await using('grpcurl', 'grpcurl', packagePath()));
  },

  async python(address) {
    const python = await pythonIn(packagePath('tools/examples/python'));
    const protos = (await readdir(packagePath('proto'), { recursive: true })).filter((name) => name.endsWith('.proto'));
    const outputs = ['--python_out=.', '--grpc_python_out=.'];
    await python('-m', 'grpc_tools.protoc', '-I', packagePath('proto'), ...outputs, ...protos);
    return python('compare.py', address);
  },

  async go(address) {
    const options = await using('go', 'go-nocgo', packagePath('tools/examples/go'));
    await run(packagePath('node_modules/.bin/buf'), ['generate', packagePath('proto')], options);
    return run('go', ['run', '.', address], options);
  },
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(EXAMPLES);
for (const name of names) assert(name in EXAMPLES, `Choose among ${Object.keys(EXAMPLES).join(', ')}.`);

async function runExamples({ address }: Listening): Promise<void> {
  const samesay = await openSamesay({ server: address, apiKey: process.env.SAMESAY_API_KEY });
  const { probability } = await samesay.compare('Ana paid Bo.', 'Bo paid Ana.');
  await samesay.close();
  for (const name of names) {
    const printed = await EXAMPLES[name](address);
    assert.match(printed, /paraphrase"?: false/i);
    const given = Number(/probability"?: ([\d.]+)/.exec(printed)?.[1]);
    assert(Math.abs(given - probability) < 0.001, `${name} printed ${printed}, but the probability is ${probability}.`);
    console.log(`${name}: ok (probability ${given})`);
  }
}

await withScratchFolder(join(tmpdir(), 'samesay-examples-'), async (folder) => {
  const [program, keys] = [packagePath('dist', 'cli.js'), join(folder, 'keys.json')];
  const created = await run(program, ['keys', 'create', '--file', keys, '--json']);
  process.env.SAMESAY_API_KEY = /"key": ?"(.*?)"/.exec(created)?.[1];
  await withServe(program, ['--no-jobs', '--keys', keys], {}, runExamples);
});
