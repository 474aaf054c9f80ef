import { SamesayError } from '@samesay/errors';
import { openCollections, recallingEncoder } from '@samesay/handlers-collections';
import { createGatewayHandlers, modelPinner, readLimits } from '@samesay/handlers-gateway';
import { workOnMatching } from '@samesay/handlers-jobs';
import { openServedModels } from '@samesay/jobs';
import { DEFAULT_MODEL } from '@samesay/models';
import {
  CollectionServiceDefinition,
  EncoderServiceDefinition,
  ParserServiceDefinition,
  ScorerServiceDefinition,
} from '@samesay/proto';
import { bind, connect, runService, serviceAddress, textSetting } from '@samesay/service';

await runService('matcher', async (log) => {
  const limits = readLimits();
  const encoder = recallingEncoder(connect(EncoderServiceDefinition, serviceAddress('encoder')));
  const parser = connect(ParserServiceDefinition, serviceAddress('parser'));
  const scorer = connect(ScorerServiceDefinition, serviceAddress('scorer'));
  const { store, resolveAlias, close } = await openServedModels();
  if (!store) throw new SamesayError('invalid-input', 'The matcher keeps collections in NATS. Set SAMESAY_NATS_URL.');
  const pin = modelPinner(encoder, textSetting('SAMESAY_MODEL', DEFAULT_MODEL), resolveAlias);
  // Its own, since a call back to the public gateway could wait in a queue that is full of searches.
  const gateway = createGatewayHandlers({ services: { encoder, parser, scorer }, pin, limits });
  const collections = await openCollections({ nats: store.nats, encoder, pin, gateway });
  const worker = await workOnMatching(store.nats, { gateway, encoder, pin }, log);
  return {
    services: [bind(CollectionServiceDefinition, collections.handlers)],
    async onStop(): Promise<void> {
      collections.close();
      await worker.stop();
      await close();
    },
  };
});
