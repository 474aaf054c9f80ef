import { randomUUID } from 'node:crypto';
import {
  close,
  createReadStream,
  fstatSync,
  openSync,
  read,
  statSync,
  unlinkSync,
  writeFile,
  writeFileSync,
} from 'node:fs';
import { access, constants, open, stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { promisify } from 'node:util';
import { deserialize, serialize } from 'node:v8';
import { createGunzip, deflateRawSync, inflateRawSync } from 'node:zlib';
import { hasErrorCode, messageOf, SamesayError } from '@samesay/system';
import { inputError } from './input-error';
import { BATCH_SIZE, ROW_SIZE, sizeOf, type Limits } from './limits';
import type { Batches, ReadContext, Row } from './table';

/** A file that can be read many times, from any position. */
export type StoredFile = { path: string } | OpenFile;

export interface OpenFile {
  descriptor: number;
}

/** Starts a pass over a file's bytes. */
export type Source = () => AsyncIterable<Buffer>;

const CHUNK_BYTES: number = 256 * 1024;

let unnamedFiles: FinalizationRegistry<number> | undefined;

/** A file with no name. It goes once nothing refers to it, or when the process ends, however it ends. */
export function unnamedFile(): OpenFile {
  const path = join(tmpdir(), `samesay-${randomUUID()}`);
  const file = { descriptor: openSync(path, 'wx+', 0o600) };
  unlinkSync(path);
  unnamedFiles ??= new FinalizationRegistry((descriptor) => close(descriptor, () => undefined));
  unnamedFiles.register(file, file.descriptor, file);
  return file;
}

/** Has an unnamed file go now. */
export function release(file: OpenFile): void {
  if (unnamedFiles?.unregister(file)) close(file.descriptor, () => undefined);
}

export async function copyOf(bytes: AsyncIterable<Buffer>): Promise<OpenFile> {
  const file = unnamedFile();
  for await (const chunk of bytes) writeFileSync(file.descriptor, chunk);
  return file;
}

/** A file, or a copy of a pipe or of standard input ("-"). */
export async function storeFile(path: string, name: string): Promise<StoredFile> {
  try {
    if (path === '-') return await copyOf(process.stdin);
    if (!(await stat(path)).isFile()) return await copyOf(createReadStream(path));
    await access(path, constants.R_OK);
    return { path };
  } catch (error) {
    if (hasErrorCode(error, 'ENOENT', 'ENOTDIR')) throw new SamesayError('not-found', `There is no file ${name}.`);
    throw inputError(`Cannot read ${name}: ${messageOf(error)}`, error);
  }
}

export function byteCount(file: StoredFile): number {
  return ('path' in file ? statSync(file.path) : fstatSync(file.descriptor)).size;
}

/** Fewer bytes at the file's end. */
export async function readAt(file: StoredFile, position: number, length: number): Promise<Buffer<ArrayBuffer>> {
  if ('path' in file) {
    const handle = await open(file.path);
    return readAt({ descriptor: handle.fd }, position, length).finally(() => handle.close());
  }
  const buffer = Buffer.alloc(length);
  const { bytesRead } = await promisify(read)(file.descriptor, buffer, 0, length, position);
  return buffer.subarray(0, bytesRead);
}

export async function isGzip(file: StoredFile): Promise<boolean> {
  return (await readAt(file, 0, 2)).toString('hex') === '1f8b';
}

/** A file's bytes, gunzipped if need be, as many times as they are wanted. */
export async function openSource(file: StoredFile, context: ReadContext): Promise<Source> {
  return (await isGzip(file)) ? () => gunzipped(bytesOf(file), context) : () => bytesOf(file);
}

export async function firstBytes(source: Source, count: number): Promise<Buffer> {
  let bytes = Buffer.alloc(0);
  for await (const chunk of source()) {
    bytes = Buffer.concat([bytes, chunk]);
    if (bytes.length >= count) break;
  }
  return bytes.subarray(0, count);
}

export async function* bytesOf(file: StoredFile, start: number = 0, end: number = Infinity): AsyncGenerator<Buffer> {
  for (let position = start; position < end;) {
    const chunk = await readAt(file, position, Math.min(CHUNK_BYTES, end - position));
    if (chunk.length === 0) return;
    position += chunk.length;
    yield chunk;
  }
}

async function* gunzipped(bytes: AsyncIterable<Buffer>, { name, limits }: ReadContext): AsyncGenerator<Buffer> {
  try {
    let size = 0;
    // A failure reaches the loop through the last stream, so the callback has nothing to do.
    for await (const chunk of pipeline(bytes, createGunzip({ chunkSize: CHUNK_BYTES }), () => undefined)) {
      size += chunk.length;
      limits.checkSize(size);
      yield chunk;
    }
  } catch (error) {
    if (error instanceof SamesayError) throw error;
    throw inputError(`${name} is a damaged or incomplete gzip file (${messageOf(error)}). Get it again.`, error);
  }
}

const LENGTH_BYTES = 4;

/** Keeps a batch of decoded rows on disk, deflated and led by its length. */
export async function appendRows(file: OpenFile, rows: Row[]): Promise<void> {
  const packed = deflateRawSync(serialize(rows), { level: 1 });
  const length = Buffer.alloc(LENGTH_BYTES);
  length.writeUInt32LE(packed.length);
  await promisify(writeFile)(file.descriptor, Buffer.concat([length, packed]));
}

export async function writeRows(file: OpenFile, batches: Batches, limits: Limits): Promise<void> {
  const held: Row[] = [];
  let [size, writtenSize] = [0, 0];
  async function flush(): Promise<void> {
    limits.checkSize(size);
    await appendRows(file, held.splice(0));
    writtenSize = size;
  }
  for await (const rows of batches()) {
    for (const row of rows) {
      held.push(row);
      size += ROW_SIZE + sizeOf(row.cells);
      if (size - writtenSize >= BATCH_SIZE) await flush();
    }
  }
  await flush();
}

export async function* readRows(file: StoredFile): AsyncGenerator<Row[]> {
  for (let position = 0; ;) {
    const length = await readAt(file, position, LENGTH_BYTES);
    if (length.length === 0) return;
    const packed = await readAt(file, position + LENGTH_BYTES, length.readUInt32LE());
    position += LENGTH_BYTES + packed.length;
    yield deserialize(inflateRawSync(packed)) as Row[];
  }
}
