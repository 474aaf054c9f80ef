import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createComparer } from '@samesay/compare';
import { openCollections } from '@samesay/matcher-service';
import { ModelCatalog } from '@samesay/model';
import { connectNats } from '@samesay/nats';
import { Entry } from '@samesay/proto';
import { openEmbedded } from '@samesay/sdk';
import { obtainNatsServer } from '@samesay/system';
import { writeCosineModel, writeTinyModel } from './tiny-model';
import { afterAll, vi } from 'vitest';

const program = await obtainNatsServer();
export const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'samesay-collections-')));
const cleanUps: (() => unknown)[] = [() => rmSync(scratch, { recursive: true, force: true })];

export const afterFile = (cleanUp: () => unknown) => void cleanUps.push(cleanUp);

afterAll(async () => {
  for (const cleanUp of cleanUps.reverse()) await cleanUp();
});

vi.stubEnv('SAMESAY_HOME', join(scratch, 'home'));
vi.stubEnv('SAMESAY_NATS_SERVER', program);
vi.stubEnv('SAMESAY_LOG_LEVEL', 'silent');
vi.stubEnv('SAMESAY_WORKERS', '1');

/** An untrained model that calls two texts the same from this cosine up. Its tokeniser ignores case and spacing. */
async function writeCutOffModel(name: string, leastCosine: number, maxPieces = 128) {
  const calibration = { cosineWeight: 10_000, bias: -10_000 * leastCosine };
  return (await writeTinyModel(scratch, name, { parses: false, maxPieces, calibration })).folder;
}

/** `strict` shares the default's sentence encoder and calls nothing the same. `other` has another encoder. */
export const MODELS = {
  en: await writeCutOffModel('en', 0.999),
  strict: await writeCutOffModel('strict', 2),
  other: await writeCutOffModel('other', 0.999, 64),
  cosine: (await writeCosineModel(scratch)).folder,
};

/** The file's account on the shared NATS. In e2e/ it is the local server, as a command would start it. */
export async function startNats() {
  const nats = await connectNats();
  afterFile(() => nats.stop());
  return nats;
}

const embedded = openEmbedded(new ModelCatalog(new Map(Object.entries(MODELS))));
afterFile(embedded.close);

/** A matcher's handlers, with a connection of their own, and what they have asked of the encoder. */
export async function startReplica({ address }: { address: string }) {
  const nats = await connectNats({ address });
  const [embed, encodePairs] = [vi.fn(embedded.encoder.embed), vi.fn(embedded.encoder.encodePairs)];
  const encoder = { ...embedded.encoder, embed, encodePairs };
  // These models have no syntax stage.
  const services = { encoder } as never;
  const comparer = createComparer(services, embedded.pin);
  const { handlers, close } = await openCollections({ nats, encoder, pin: embedded.pin, comparer });
  afterFile(() => nats.close().then(close));
  return { ...handlers, nats, encodePairs, encoded: () => embed.mock.calls.flatMap(([{ texts }]) => texts) };
}

export const entry = (id: string, text: string, metadata = {}) => Entry.create({ id, text, metadata });
