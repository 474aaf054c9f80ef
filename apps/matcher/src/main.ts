import { SamesayError } from '@samesay/errors';
import { openCollections, recallingEncoder } from '@samesay/handlers-collections';
import { connectServices, createGatewayHandlers, modelPinner, readLimits } from '@samesay/handlers-gateway';
import { workOnMatching } from '@samesay/handlers-jobs';
import { openServedModels } from '@samesay/jobs';
import { DEFAULT_MODEL } from '@samesay/models';
import { CollectionServiceDefinition } from '@samesay/proto';
import { bind, runService, textSetting } from '@samesay/service';

await runService('matcher', async (log) => {
  const limits = readLimits();
  const services = connectServices();
  const encoder = recallingEncoder(services.encoder);
  const { store, resolveAlias, close } = await openServedModels();
  if (!store) throw new SamesayError('invalid-input', 'The matcher keeps collections in NATS. Set SAMESAY_NATS_URL.');
  const pin = modelPinner(encoder, textSetting('SAMESAY_MODEL', DEFAULT_MODEL), resolveAlias);
  // Its own, since a call back to the public gateway could wait in a queue that is full of searches.
  const gateway = createGatewayHandlers({ services: { ...services, encoder }, pin, limits });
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
