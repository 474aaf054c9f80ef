import { openCollections, workOnFiles } from '@samesay/matcher-service';
import { openServedModels } from '@samesay/nats';
import { CollectionServiceDefinition } from '@samesay/proto';
import { bind, connectEngine, runService } from '@samesay/rpc';
import { SamesayError } from '@samesay/system';

await runService('matcher', async (log) => {
  const { store, resolveAlias, close } = await openServedModels();
  if (!store) throw new SamesayError('invalid-input', 'The matcher keeps collections in NATS. Set SAMESAY_NATS_URL.');
  const engine = await connectEngine(resolveAlias);
  const collections = await openCollections({ ...engine, nats: store.nats });
  const worker = await workOnFiles(store.nats, ['dedupe', 'match'], engine, log);
  return {
    services: [bind(CollectionServiceDefinition, collections.handlers)],
    async onStop(): Promise<void> {
      collections.close();
      await worker.stop();
      await close();
    },
  };
});
