import { createWriteStream, existsSync } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { SamesayError } from '@samesay/errors';
import { MANIFEST_FILE as MANIFEST, WEIGHTS_FILE as WEIGHTS } from '@samesay/models';
import { sha256File } from '@samesay/provision';
import { bytesOfFile, type NamedFile, type NamedFiles } from './file-transfer';

export const MODEL_FILES: readonly string[] = [MANIFEST, WEIGHTS];

const MAX_MANIFEST_BYTES: number = 16 * 2 ** 20;

/** The manifest, and the weights if there are any. Other files in the folder are no part of the model. */
export function modelFilesIn(folder: string): NamedFile[] {
  if (!existsSync(join(folder, MANIFEST))) {
    throw new SamesayError('invalid-input', `${folder} has no ${MANIFEST}. Give the folder of a model.`);
  }
  const names = MODEL_FILES.filter((name) => existsSync(join(folder, name)));
  return names.map((name) => ({ name, bytes: bytesOfFile(join(folder, name)) }));
}

/** The names must have been checked against MODEL_FILES. */
export async function writeModelFiles(files: NamedFiles, folder: string): Promise<void> {
  for await (const { name, bytes } of files) await pipeline(bytes, createWriteStream(join(folder, name)));
  const manifest = await stat(join(folder, MANIFEST)).catch(() => undefined);
  if (!manifest) throw new SamesayError('invalid-input', `The model came with no ${MANIFEST}. Send that file too.`);
  if (manifest.size > MAX_MANIFEST_BYTES) {
    throw new SamesayError(
      'invalid-input',
      `${MANIFEST} has ${manifest.size} bytes, too many for a model's. Check it.`,
    );
  }
}

/** The hash stands for the weights too, so weights that the manifest does not name are refused. */
export async function verifiedHash(folder: string): Promise<string> {
  const [manifest, weights] = [join(folder, MANIFEST), join(folder, WEIGHTS)];
  if (existsSync(weights) && !(await readFile(manifest, 'utf8')).includes(await sha256File(weights))) {
    const remedy = 'One of the two is damaged or belongs to another model. Copy the model again.';
    throw new SamesayError('invalid-input', `The SHA-256 of ${WEIGHTS} is not the one in ${MANIFEST}. ${remedy}`);
  }
  return sha256File(manifest);
}
