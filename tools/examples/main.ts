// Runs the grpcurl, Python, Go and pandas examples against a gateway that needs a key, with stubs generated from proto/.
//   npm run tool -- tools/examples/main.ts [grpcurl] [python] [go] [pandas]
// Each program comes from PATH, else from conda-forge.
import assert from 'node:assert/strict';
import { cp, readdir, readFile } from 'node:fs/promises';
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
    const options = await pythonIn(packagePath('tools/examples/python'));
    const python = (...args: string[]): Promise<string> => run('python', args, options);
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

const MYPY: string[] = ['mypy==2.5.0', 'types-grpcio==1.85.0.20261028'];

/** In a copy, so that the generated client is not packed. The command is the one that the README gives. */
async function checkPandas(address: string, scratch: string): Promise<void> {
  for (const name of ['examples', 'proto']) await cp(packagePath(name), join(scratch, name), { recursive: true });
  const options = await pythonIn(join(scratch, 'examples', 'python'), ...MYPY);
  const [, generate] = /```sh\n(.*)\n```/.exec(await readFile(packagePath('examples', 'README.md'), 'utf8')) ?? [];
  await run('sh', ['-c', generate], options);
  const kept = await run('python', ['dedupe_frame.py', '../tickets.csv', address], options);
  assert.deepEqual(kept.match(/^\d,T\d/gm), ['0,T1', '1,T2', '3,T4', '4,T5']);
  await run('mypy', ['--strict', '--ignore-missing-imports', '--follow-imports=silent', 'dedupe_frame.py'], options);
  console.log('pandas: ok');
}

const known = [...Object.keys(EXAMPLES), 'pandas'];
const names = process.argv.length > 2 ? process.argv.slice(2) : known;
for (const name of names) assert(known.includes(name), `Choose among ${known.join(', ')}.`);

async function runExamples({ address }: Listening, scratch: string): Promise<void> {
  const samesay = await openSamesay({ server: address, apiKey: process.env.SAMESAY_API_KEY });
  const { probability } = await samesay.compare('Ana paid Bo.', 'Bo paid Ana.');
  await samesay.close();
  if (names.includes('pandas')) await checkPandas(address, scratch);
  for (const name of names.filter((one) => one in EXAMPLES)) {
    const printed = await EXAMPLES[name](address);
    assert.match(printed, /paraphrase"?: false/i);
    const given = Number(/probability"?: ([\d.]+)/.exec(printed)?.[1]);
    assert(Math.abs(given - probability) < 0.001, `${name} printed ${printed}, but the probability is ${probability}.`);
    console.log(`${name}: ok (probability ${given})`);
  }
}

await withScratchFolder(join(tmpdir(), 'samesay-examples-'), async (folder) => {
  const [program, keys] = [packagePath('dist', 'cli.js'), join(folder, 'keys.json')];
  const created = await run(program, ['keys', 'create', '--file', keys, '--scope', 'write', '--json']);
  process.env.SAMESAY_API_KEY = /"key": ?"(.*?)"/.exec(created)?.[1];
  // The job's record goes in the scratch folder, and not among the user's own.
  const env = { ...process.env, XDG_DATA_HOME: folder };
  await withServe(program, ['--keys', keys], { env }, (listening) => runExamples(listening, folder));
});
