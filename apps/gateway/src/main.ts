import { JOB_KINDS, SERVER_LIMITS, createGatewayHandlers, createLabelHandlers } from '@samesay/gateway-service';
import { workOnFiles } from '@samesay/matcher-service';
import { LabelStore, SHARD_KIND, measureQueue, openServedModels, together, withoutNats } from '@samesay/nats';
import {
  CollectionServiceDefinition,
  GatewayServiceDefinition,
  JobServiceDefinition,
  LabelServiceDefinition,
  ModelServiceDefinition,
} from '@samesay/proto';
import { bind, connect, connectEngine, createHttpApi, runService } from '@samesay/rpc';
import { createJobServices } from '@samesay/sdk';
import { setting } from '@samesay/system';

await runService('gateway', async (log) => {
  const { catalog, store, resolveAlias, close } = await openServedModels();
  const engine = await connectEngine(resolveAlias);
  const gateway = bind(GatewayServiceDefinition, createGatewayHandlers(engine, catalog.names, SERVER_LIMITS));
  if (!store) {
    const refusing = [
      CollectionServiceDefinition,
      JobServiceDefinition,
      LabelServiceDefinition,
      ModelServiceDefinition,
    ].map(withoutNats);
    return { services: [gateway, ...refusing], http: createHttpApi, onStop: close };
  }

  const matcher = connect(CollectionServiceDefinition, setting('SAMESAY_MATCHER_ADDRESS'));
  const { jobs, models } = await createJobServices(store, catalog, engine.pin);
  const workers = together([
    await workOnFiles(store.nats, ['score', 'dedupe', 'match'], engine, log),
    await measureQueue(store.nats, [...JOB_KINDS, SHARD_KIND]),
  ]);
  return {
    services: [
      gateway,
      bind(CollectionServiceDefinition, matcher),
      bind(JobServiceDefinition, jobs),
      bind(LabelServiceDefinition, createLabelHandlers(await LabelStore.open(store.nats))),
      bind(ModelServiceDefinition, models),
    ],
    http: createHttpApi,
    onStop: () => workers.stop().then(close),
  };
});
