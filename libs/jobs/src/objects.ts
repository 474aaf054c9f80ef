import { createHash } from 'node:crypto';
import { Objm, setSha256Backend, type ObjectInfo, type ObjectStore } from '@nats-io/obj';
import { SamesayError } from '@samesay/errors';
import type { Nats } from './nats';
import { checkFormatVersion, FORMAT_VERSION, TENANT } from './stored';

export interface StoredObject {
  name: string;
  bytes: number;
  /** ISO 8601. */
  storedAt: string;
  notes: Record<string, string>;
}

const fullName = (name: string): string => `${TENANT}/${name}`;

/** An object store bucket whose files are streamed both ways. */
export class Objects {
  private constructor(
    private readonly nats: Nats,
    private readonly store: ObjectStore,
    private readonly bucket: string,
  ) {}

  static async open(nats: Nats, bucket: string): Promise<Objects> {
    setSha256Backend('native');
    return new Objects(nats, await nats.ask(() => new Objm(nats.stream).create(bucket)), bucket);
  }

  /** If `bytes` throws, that error is rethrown and nothing is kept. */
  async put(name: string, bytes: AsyncIterable<Uint8Array>, notes: Record<string, string> = {}): Promise<void> {
    const source = bytes[Symbol.asyncIterator]();
    let sourceFailure: { error: unknown } | undefined;
    const stream = new ReadableStream<Uint8Array>(
      {
        async pull(controller): Promise<void> {
          try {
            const { done, value } = await source.next();
            if (done) controller.close();
            else controller.enqueue(value);
          } catch (error) {
            sourceFailure = { error };
            controller.error(error);
          }
        },
      },
      { highWaterMark: 0 },
    );
    const metadata = { ...notes, formatVersion: `${FORMAT_VERSION}`, tenant: TENANT };
    try {
      await this.nats.ask(() => this.store.put({ name: fullName(name), metadata }, stream));
    } catch (error) {
      await source.return?.();
      throw sourceFailure ? sourceFailure.error : error;
    }
  }

  async find(name: string): Promise<StoredObject | undefined> {
    const info = await this.info(name);
    return info && this.describe(info);
  }

  async list(): Promise<StoredObject[]> {
    const infos = await this.nats.ask(() => this.store.list());
    return infos.filter(({ name }) => name.startsWith(fullName(''))).map((info) => this.describe(info));
  }

  /**
   * Asks for one chunk at a time. The library's own `get` buffers the whole object for a slow reader,
   * and never ends if the object is removed under it.
   */
  async *read(name: string): AsyncIterable<Uint8Array> {
    const info = await this.info(name);
    const gone = (): Error => new SamesayError('not-found', `${this.title(name)} has been removed.`);
    if (!info) throw gone();
    const { direct, streams } = this.nats.admin;
    const stream = `OBJ_${this.bucket}`;
    const hash = createHash('sha256');
    for (let count = 0, seq = 1; count < info.chunks; count++) {
      const query = { seq, next_by_subj: `$O.${this.bucket}.C.${info.nuid}` };
      // A direct read is the faster, but may reach a replica that lags.
      const chunk = await this.nats.ask(
        async () => (await direct.getMessage(stream, query)) ?? streams.getMessage(stream, query),
      );
      if (!chunk) throw gone();
      seq = chunk.seq + 1;
      hash.update(chunk.data);
      yield chunk.data;
    }
    if (!info.digest.startsWith(`SHA-256=${hash.digest('base64url')}`)) {
      throw new SamesayError('internal', `${this.title(name)} is damaged: its checksum differs. Store it again.`);
    }
  }

  async remove(name: string): Promise<void> {
    await this.nats.ask(() => this.store.delete(fullName(name)));
  }

  private async info(name: string): Promise<ObjectInfo | undefined> {
    const info = await this.nats.ask(() => this.store.info(fullName(name)));
    if (!info || info.deleted) return undefined;
    checkFormatVersion(Number(info.metadata?.formatVersion), this.title(name));
    return info;
  }

  private describe({ name, size, mtime, metadata = {} }: ObjectInfo): StoredObject {
    return { name: name.slice(fullName('').length), bytes: size, storedAt: mtime, notes: metadata };
  }

  private title(name: string): string {
    return `The file ${fullName(name)} in the NATS bucket ${this.bucket}`;
  }
}
