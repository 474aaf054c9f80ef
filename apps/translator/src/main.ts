import { SamesayError } from '@samesay/errors';
import { connectServices, createGatewayHandlers, modelPinner, readLimits } from '@samesay/handlers-gateway';
import { workOnAugmentation } from '@samesay/handlers-jobs';
import { openServedModels } from '@samesay/jobs';
import { DEFAULT_MODEL } from '@samesay/models';
import { TranslatorServiceDefinition } from '@samesay/proto';
import { bind, runService } from '@samesay/service';

await runService('translator', async (log) => {
  const services = connectServices();
  // Its own, since the public gateway asks for keys. A job names its model by hash, so it needs no aliases.
  const pin = modelPinner(services.encoder, DEFAULT_MODEL);
  const gateway = createGatewayHandlers({ services, pin, limits: readLimits() });
  const { store, close } = await openServedModels();
  if (!store) throw new SamesayError('invalid-input', 'The translator takes its jobs from NATS. Set SAMESAY_NATS_URL.');
  const { translator, stop } = await workOnAugmentation(store.nats, { gateway }, log);
  return { services: [bind(TranslatorServiceDefinition, translator)], onStop: () => stop().then(close) };
});
