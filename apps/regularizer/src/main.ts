import { connectServices, createGatewayHandlers, modelPinner, readLimits } from '@samesay/handlers-gateway';
import { workOnPropagation } from '@samesay/handlers-jobs';
import { createRegularizerHandlers } from '@samesay/handlers-regularizer';
import { openServedModels } from '@samesay/jobs';
import { DEFAULT_MODEL } from '@samesay/models';
import { RegularizerServiceDefinition } from '@samesay/proto';
import { bind, runService, textSetting } from '@samesay/service';

await runService('regularizer', async (log) => {
  const services = connectServices();
  const { encoder } = services;
  const { store, resolveAlias, close } = await openServedModels();
  const pin = modelPinner(encoder, textSetting('SAMESAY_MODEL', DEFAULT_MODEL), resolveAlias);
  const gateway = createGatewayHandlers({ services, pin, limits: readLimits() });
  const parts = { gateway, encoder, pin };
  // Without NATS it answers calls only.
  const worker = store && (await workOnPropagation(store.nats, parts, log));
  return {
    services: [bind(RegularizerServiceDefinition, createRegularizerHandlers(parts))],
    async onStop(): Promise<void> {
      await worker?.stop();
      await close();
    },
  };
});
