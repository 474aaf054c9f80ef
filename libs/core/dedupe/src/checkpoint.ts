import { createHash, randomUUID } from 'node:crypto';
import { appendFile, mkdir, open, readdir, readFile, rename, rm, stat, utimes, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { homePath, packageVersion, DEFAULT_TENANT, currentCaller, unlessMissing } from '@samesay/system';
import type { Verified } from './shard-reader';

const FORMAT_VERSION = 3;
const KEPT_MS: number = 7 * 24 * 3600 * 1000;

/** The digest of two texts, and what was found. */
export type ScoredEdge = [digest: string, verified: Verified];

export function digestOf(parts: string[]): string {
  const hash = createHash('sha256');
  for (const part of parts) hash.update(`${part.length}:${part}`);
  return hash.digest('hex').slice(0, 32);
}

async function removeExpired(parent: string): Promise<void> {
  for (const name of await readdir(parent)) {
    const usedAt = (await stat(join(parent, name)).catch(unlessMissing))?.mtimeMs ?? Infinity;
    if (Date.now() - usedAt > KEPT_MS) await rm(join(parent, name), { recursive: true, force: true });
  }
}

/** The vectors and scored edges of one tenant's list of texts under one model. It holds none of the texts. */
export class Checkpoint {
  private constructor(
    private readonly folder: string,
    private readonly edgesPath: string,
  ) {}

  /** `encoding` names what the vectors depend on, and `verifying` what else the edges do. */
  static async open(texts: string[], encoding: string, verifying: string, restart: boolean): Promise<Checkpoint> {
    const { tenant } = currentCaller();
    const owner = tenant === DEFAULT_TENANT ? [] : [`tenant ${tenant}`];
    const digest = digestOf([packageVersion(), ...owner, encoding, ...texts]);
    const folder = homePath('matching', `v${FORMAT_VERSION}-${digest}`);
    if (restart) await rm(folder, { recursive: true, force: true });
    await mkdir(folder, { recursive: true, mode: 0o700 });
    await utimes(folder, new Date(), new Date());
    await removeExpired(homePath('matching'));
    return new Checkpoint(folder, join(folder, `edges-${digestOf([verifying])}.jsonl`));
  }

  /** The digests of some texts, and their vectors end to end. */
  async *vectors(): AsyncIterable<[string[], Uint8Array]> {
    for (const name of (await readdir(this.folder)).filter((each) => each.endsWith('.vectors'))) {
      const bytes = await readFile(join(this.folder, name));
      const end = bytes.indexOf('\n');
      yield [bytes.toString('latin1', 0, end).split(' '), bytes.subarray(end + 1)];
    }
  }

  async keepVectors(digests: string[], bytes: Uint8Array): Promise<void> {
    const partial = join(this.folder, `${randomUUID()}.partial`);
    await writeFile(partial, [`${digests.join(' ')}\n`, bytes], { flush: true });
    await rename(partial, join(this.folder, `${digestOf(digests)}.vectors`));
  }

  async *edges(): AsyncIterable<ScoredEdge> {
    const file = await open(this.edgesPath).catch(unlessMissing);
    for await (const line of file?.readLines() ?? []) {
      // Any other was cut short by an interruption, and its pairs are verified again.
      if (/^\[[^\0]*\}\]\]$/.test(line)) yield* JSON.parse(line) as ScoredEdge[];
    }
  }

  async keepEdges(edges: ScoredEdge[]): Promise<void> {
    await appendFile(this.edgesPath, `\n${JSON.stringify(edges)}\n`);
  }
}
