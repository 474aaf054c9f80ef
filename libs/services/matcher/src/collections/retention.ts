// How long a collection keeps its entries, and how many. Both stand in the configuration of its stream, which every
// call reads anyway, so all replicas follow a change at once.
import type { StreamConfig } from '@nats-io/jetstream';
import { nanos } from '@nats-io/transport-node';
import { decodeStored, encodeStored } from '@samesay/nats';
import { checkLimit, SamesayError } from '@samesay/system';

/** Each is absent, or 0, where there is no limit. */
export interface Retention {
  ttlSeconds?: number;
  maxEntries?: number;
}

/** In nanoseconds, it must fit JetStream's 64 bits. */
const MAX_TTL_SECONDS: number = 100 * 365 * 86_400;
/** JetStream's default, which it refuses beside a shorter age. */
const DUPLICATE_WINDOW_SECONDS = 120;

export function checkLifetime(ttlSeconds: number = 0): void {
  if (ttlSeconds === 0 || (ttlSeconds >= 1 && ttlSeconds <= MAX_TTL_SECONDS)) return;
  const remedy = 'Give from 1 second to 100 years, or 0 for none.';
  throw new SamesayError('invalid-input', `A lifetime cannot be ${ttlSeconds} seconds. ${remedy}`);
}

export function checkRetention({ ttlSeconds, maxEntries = 0 }: Retention): void {
  checkLifetime(ttlSeconds);
  checkLimit('SAMESAY_MAX_COLLECTION_ENTRIES', maxEntries, 'Give `maxEntries` fewer');
}

export function ageLimit(seconds: number): Pick<StreamConfig, 'max_age' | 'duplicate_window'> {
  const inNanoseconds = (time: number): number => nanos(Math.round(time * 1000));
  return {
    max_age: inNanoseconds(seconds),
    duplicate_window: inNanoseconds(Math.min(seconds || Infinity, DUPLICATE_WINDOW_SECONDS)),
  };
}

/** JetStream's own `max_msgs` would count the markers of deleted entries, and so evict too early. */
export function streamLimitsOf({ ttlSeconds, maxEntries }: Retention): Partial<StreamConfig> {
  return {
    ...(ttlSeconds !== undefined && ageLimit(ttlSeconds)),
    ...(maxEntries !== undefined && { description: encodeStored({ maxEntries }) }),
  };
}

export function retentionOf({ name, max_age, description }: StreamConfig): Retention {
  const { maxEntries } = description?.startsWith('{')
    ? decodeStored<Retention>(description, `The description of the NATS stream ${name}`)
    : {};
  return { ttlSeconds: max_age / 1e9 || undefined, maxEntries: maxEntries || undefined };
}
