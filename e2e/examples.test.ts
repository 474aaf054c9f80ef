import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { packagePath } from '@samesay/system';
import { sharedServe } from '@samesay/testing/serve';
import { expect, test } from 'vitest';
import { EXAMPLE_RUNS } from '../tools/examples/runs';

// On the shared server, which has the model loaded already. tools/package runs them embedded.
const { address } = await sharedServe('en');

test.each(EXAMPLE_RUNS)('$args.0 does what it says', async ({ args, code, printed }) => {
  const options = { cwd: packagePath('examples'), env: { ...process.env, SAMESAY_SERVER: address } };
  const {
    code: ended = 0,
    stdout,
    stderr,
  } = await promisify(execFile)(process.execPath, args, options).catch((error) => error);
  expect({ ended, stdout, stderr }).toEqual({ ended: code, stdout: expect.stringMatching(printed), stderr: '' });
});
