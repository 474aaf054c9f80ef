import { statSync } from 'node:fs';
import { basename } from 'node:path';
import { bytesOfFile } from '@samesay/rpc';
import { inputFiles, nameOfInput, type FilePart } from '@samesay/tables';
import { badUsage } from '../options';

interface Upload {
  fileName: string;
  parts: FilePart[];
  bytes: AsyncIterable<Uint8Array>;
}

/** Files, folders or standard input, as the one file that a job takes. */
export function uploadOfPaths(paths: string | string[]): Upload {
  const given = [paths].flat();
  const files = inputFiles(given);
  if (files[0] === '-') return { fileName: 'standard input', parts: [], bytes: process.stdin };
  if (files.length === 1) return { fileName: basename(files[0]), parts: [], bytes: bytesOfFile(files[0]) };
  const parts = files.map((name) => {
    const status = statSync(name, { throwIfNoEntry: false });
    if (!status?.isFile()) throw badUsage(`There is no file ${name}. A pipe can be sent to a server only by itself.`);
    return { name, bytes: status.size };
  });
  async function* bytes(): AsyncIterable<Uint8Array> {
    for (const file of files) yield* bytesOfFile(file);
  }
  return { fileName: nameOfInput(given.map((path) => basename(path))), parts, bytes: bytes() };
}
