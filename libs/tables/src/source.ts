import { randomUUID } from 'node:crypto';
import { createReadStream, openSync, read, unlinkSync, writeFileSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { promisify } from 'node:util';
import { createGunzip } from 'node:zlib';
import { SamesayError, hasErrorCode, messageOf } from '@samesay/errors';
import { inputError } from './input-error';

/** Starts a pass over a file's bytes. */
export type Source = () => AsyncIterable<Buffer>;

const CHUNK_BYTES: number = 256 * 1024;

/** The bytes of a file, a pipe or standard input ("-"), gunzipped if need be, as many times as they are wanted. */
export async function openSource(path: string, name: string): Promise<Source> {
  try {
    const stored = await storedBytes(path);
    const isGzip = (await firstBytes(stored, 2)).toString('hex') === '1f8b';
    return isGzip ? () => gunzipped(stored, name) : stored;
  } catch (error) {
    if (hasErrorCode(error, 'ENOENT', 'ENOTDIR')) throw new SamesayError('not-found', `There is no file ${name}.`);
    if (hasErrorCode(error, 'EISDIR')) throw inputError(`${name} is a folder. Give one of its files.`);
    throw inputError(`Cannot read ${name}: ${messageOf(error)}`, error);
  }
}

export async function firstBytes(source: Source, count: number): Promise<Buffer> {
  let bytes = Buffer.alloc(0);
  for await (const chunk of source()) {
    bytes = Buffer.concat([bytes, chunk]);
    if (bytes.length >= count) break;
  }
  return bytes.subarray(0, count);
}

async function storedBytes(path: string): Promise<Source> {
  if (path === '-') return spool(process.stdin);
  const file: Source = () => createReadStream(path, { highWaterMark: CHUNK_BYTES });
  return (await stat(path)).isFile() ? file : spool(file());
}

/** Keeps a pipe's bytes in a file with no name, which goes when the process ends, however it ends. */
async function spool(pipe: AsyncIterable<Buffer>): Promise<Source> {
  const path = join(tmpdir(), `samesay-${randomUUID()}`);
  const descriptor = openSync(path, 'wx+', 0o600);
  unlinkSync(path);
  for await (const chunk of pipe) writeFileSync(descriptor, chunk);
  return async function* () {
    for (let position = 0; ;) {
      const { bytesRead, buffer } = await promisify(read)(
        descriptor,
        Buffer.alloc(CHUNK_BYTES),
        0,
        CHUNK_BYTES,
        position,
      );
      if (bytesRead === 0) return;
      position += bytesRead;
      yield buffer.subarray(0, bytesRead);
    }
  };
}

async function* gunzipped(source: Source, name: string): AsyncGenerator<Buffer> {
  try {
    // A failure reaches the loop through the last stream, so the callback has nothing to do.
    yield* pipeline(source(), createGunzip({ chunkSize: CHUNK_BYTES }), () => undefined);
  } catch (error) {
    throw inputError(`${name} is a damaged or incomplete gzip file (${messageOf(error)}). Get it again.`, error);
  }
}
