import { SamesayError } from '@samesay/errors';
import { CollectionServiceDefinition } from '@samesay/proto';
import { bind, connect, serviceAddress, textSetting, type BoundService } from '@samesay/service';

function refuse(): never {
  const remedy = 'Start it without --no-jobs, or set SAMESAY_NATS_URL.';
  throw new SamesayError('unavailable', `This gateway has no NATS, so it has no collections. ${remedy}`);
}

/** A gateway's CollectionService: each call goes on to a matcher, with its deadline. */
export function forwardedCollections(): BoundService {
  const definition = CollectionServiceDefinition;
  if (textSetting('SAMESAY_NATS_URL')) return bind(definition, connect(definition, serviceAddress('matcher')));
  return { definition, handlers: Object.fromEntries(Object.keys(definition.methods).map((name) => [name, refuse])) };
}
