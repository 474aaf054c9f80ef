import { randomBytes } from 'node:crypto';
import { JetStreamApiCodes, JetStreamApiError } from '@nats-io/jetstream';
import { currentTenant, keyOf, type Nats } from '@samesay/nats';
import { ageLimit } from './retention';

/** Where an entry's payload lies. No two writes share one, so it can go when its entry does. */
export interface PayloadRef {
  /** When it was written, in epoch milliseconds, a dash and a random part. */
  name: string;
  /** Of its chunks. */
  sequences: number[];
  bytes: number;
  digest: string;
}

/** NATS takes a megabyte in a message by default, and sends a stored one back in base64. */
const CHUNK_BYTES: number = 256 * 1024;
/** A payload is written before its entry, and must not age out before it. */
const AGE_MARGIN_SECONDS = 600;
/** A payload that no entry names may yet be part of a write under way. */
const ORPHAN_MS: number = 24 * 3_600_000;
const STREAM_NAME_IN_USE = 10058;

const ignoring =
  (code: number) =>
  (error: unknown): undefined => {
    if (!(error instanceof JetStreamApiError && error.code === code)) throw error;
  };
const ifNoStream = ignoring(JetStreamApiCodes.StreamNotFound);

/** One collection's payloads. They have a stream of their own, so that no matcher reads or holds them all. */
export class PayloadStream {
  private readonly stream: string;
  private readonly prefix: string;
  private exists: boolean = false;

  constructor(
    private readonly nats: Nats,
    id: string,
  ) {
    this.stream = `samesay-payloads-${currentTenant()}-${id}`;
    this.prefix = `samesay.payloads.${currentTenant()}.${id}.`;
  }

  async put(payload: string): Promise<PayloadRef> {
    await this.create();
    const [name, bytes] = [`${Date.now()}-${randomBytes(8).toString('hex')}`, Buffer.from(payload)];
    const sequences: number[] = [];
    for (let at = 0; at < bytes.length; at += CHUNK_BYTES) {
      const chunk = bytes.subarray(at, at + CHUNK_BYTES);
      sequences.push((await this.nats.ask(() => this.nats.stream.publish(this.prefix + name, chunk))).seq);
    }
    return { name, sequences, bytes: bytes.length, digest: keyOf(payload) };
  }

  /** Undefined if it has been removed. */
  async get({ sequences, digest }: PayloadRef): Promise<string | undefined> {
    const { streams } = this.nats.admin;
    const chunks = await this.nats.ask(() =>
      Promise.all(sequences.map((seq) => streams.getMessage(this.stream, { seq }).catch(ifNoStream))),
    );
    const payload = Buffer.concat(chunks.flatMap((chunk) => (chunk ? [chunk.data] : []))).toString();
    return keyOf(payload) === digest ? payload : undefined;
  }

  async remove(ref: Pick<PayloadRef, 'name'> | undefined): Promise<void> {
    if (!ref) return;
    const filter = this.prefix + ref.name;
    await this.nats.ask(() => this.nats.admin.streams.purge(this.stream, { filter }).catch(ifNoStream));
  }

  /** Removes what killed or racing writers have left. */
  async sweep(wanted: Set<string>): Promise<void> {
    const query = { subjects_filter: `${this.prefix}*` };
    const info = await this.nats.ask(() => this.nats.admin.streams.info(this.stream, query).catch(ifNoStream));
    for (const subject of Object.keys(info?.state.subjects ?? {})) {
      const name = subject.slice(this.prefix.length);
      if (!wanted.has(name) && parseInt(name) < Date.now() - ORPHAN_MS) await this.remove({ name });
    }
  }

  /** 0 for none. */
  async setLifetime(ttlSeconds: number): Promise<void> {
    await this.create();
    const limit = ageLimit(ttlSeconds && ttlSeconds + AGE_MARGIN_SECONDS);
    await this.nats.ask(() => this.nats.admin.streams.update(this.stream, limit));
  }

  async destroy(): Promise<void> {
    await this.nats.ask(() => this.nats.admin.streams.delete(this.stream).catch(ifNoStream));
  }

  /** Only when it is needed, since most collections have no payloads. */
  private async create(): Promise<void> {
    if (this.exists) return;
    const config = { name: this.stream, subjects: [`${this.prefix}*`], num_replicas: this.nats.replicas };
    await this.nats.ask(() => this.nats.admin.streams.add(config).catch(ignoring(STREAM_NAME_IN_USE)));
    this.exists = true;
  }
}
