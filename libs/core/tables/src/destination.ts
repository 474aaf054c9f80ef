import { randomUUID } from 'node:crypto';
import { fstatSync, statSync, type BigIntStats } from 'node:fs';
import { open, realpath, rename } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Writable } from 'node:stream';
import { finished, pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { hasErrorCode, messageOf, removeAtExit } from '@samesay/system';
import { inputError } from './input-error';
import { filesAmong } from './several-files';

export interface Destination {
  /** Resolves when there is room for more. Rejects with EPIPE once the reader of a pipe has gone. */
  write(data: string | Uint8Array): Promise<void>;
  /** Puts the file in place. Until then, whatever was at its path is untouched. */
  commit(): Promise<void>;
  /** Drops what was written. Does nothing after a commit. */
  abort(): Promise<void>;
}

/**
 * A file that appears whole or not at all, gzipped if its name ends in .gz; standard output without `out`.
 * `inputs` are files and folders that must not be written over; "-" for standard input.
 */
export async function openDestination(out: string | undefined, inputs: readonly string[]): Promise<Destination> {
  if (out === undefined || out === '-') {
    refuseInputs('Standard output', fstatSync(1, { bigint: true }), inputs);
    return standardOutput();
  }
  try {
    const existing = statSync(out, { bigint: true, throwIfNoEntry: false });
    if (existing?.isDirectory() || out.endsWith('/')) throw inputError(`${out} is a folder. Name a file in it.`);
    refuseInputs(out, existing, inputs);
    return await (existing?.isFile() === false ? openStream(out, 'w', out) : openAtomic(out, existing));
  } catch (error) {
    if (hasErrorCode(error, 'ENOENT', 'ENOTDIR')) {
      throw inputError(`Cannot write ${out}: there is no folder ${dirname(out)}. Make it first.`);
    }
    if (hasErrorCode(error, 'EACCES', 'EPERM', 'EROFS', 'ENAMETOOLONG', 'ELOOP')) {
      throw inputError(`Cannot write ${out} (${messageOf(error)}). Choose another place.`, error);
    }
    throw error;
  }
}

function refuseInputs(name: string, output: BigIntStats | undefined, inputs: readonly string[]): void {
  if (!output?.isFile()) return;
  for (const path of filesAmong(inputs)) {
    const input =
      path === '-' ? fstatSync(0, { bigint: true }) : statSync(path, { bigint: true, throwIfNoEntry: false });
    if (input?.dev === output.dev && input.ino === output.ino) {
      throw inputError(`${name} is the same file as the input ${path}. Write to another file.`);
    }
  }
}

async function openAtomic(out: string, existing: BigIntStats | undefined): Promise<Destination> {
  const target = existing ? await realpath(out) : out;
  const partial = join(dirname(target), `.samesay-${randomUUID()}.partial`);
  // Before the file is made, so that there is no moment at which a kill would leave it.
  const discard = removeAtExit(partial);
  const file = await openStream(partial, 'wx', out, existing && Number(existing.mode) & 0o777).catch(
    (error: unknown) => {
      discard();
      throw error;
    },
  );
  return {
    write: file.write,
    commit: () =>
      file
        .commit()
        .then(() => rename(partial, target))
        .finally(discard),
    abort: () => file.abort().finally(discard),
  };
}

async function openStream(path: string, flags: 'w' | 'wx', name: string, mode?: number): Promise<Destination> {
  // A device or a pipe cannot be synced.
  const options = { highWaterMark: 256 * 1024, flush: flags === 'wx' };
  const file = (await open(path, flags, mode)).createWriteStream(options);
  const gzip = name.toLowerCase().endsWith('.gz') ? createGzip() : undefined;
  const stream = gzip ?? file;
  const closed = gzip ? pipeline(gzip, file) : finished(file);
  const settled = closed.catch(() => undefined);
  return {
    write: (data) => writeTo(stream, data),
    async commit() {
      stream.end();
      await closed;
    },
    async abort() {
      stream.destroy();
      await settled;
    },
  };
}

function standardOutput(): Destination {
  let failure: Error | undefined;
  process.stdout.on('error', (error: Error) => (failure = error));
  return {
    write: (data) => (failure ? Promise.reject(failure) : writeTo(process.stdout, data)),
    commit: () =>
      new Promise((resolve, reject) => process.stdout.write('', () => (failure ? reject(failure) : resolve()))),
    abort: () => Promise.resolve(),
  };
}

function writeTo(stream: Writable, data: string | Uint8Array): Promise<void> {
  return new Promise((resolve, reject) => {
    if (stream.write(data, (error) => (error ? reject(stream.errored ?? error) : resolve()))) resolve();
  });
}
