import { forwardedCollections, readCollectionLimits } from '@samesay/handlers-collections';
import { connectServices, createGatewayHandlers, modelPinner, readLimits } from '@samesay/handlers-gateway';
import { startJobSide } from '@samesay/handlers-jobs';
import { createHttpApi } from '@samesay/http';
import { maxUploadBytes, openServedModels } from '@samesay/jobs';
import { DEFAULT_MODEL } from '@samesay/models';
import { GatewayServiceDefinition } from '@samesay/proto';
import { bind, describeMessageLimits, runService, textSetting } from '@samesay/service';

await runService('gateway', async (log) => {
  const limits = readLimits();
  const otherLimits = [
    ...describeMessageLimits(),
    { setting: 'SAMESAY_MAX_UPLOAD_BYTES', value: maxUploadBytes(), description: 'Bytes in an upload' },
    ...Object.values(readCollectionLimits()),
  ];
  const services = connectServices();
  const models = await openServedModels();
  const pin = modelPinner(services.encoder, textSetting('SAMESAY_MODEL', DEFAULT_MODEL), models.resolveAlias);
  const gateway = createGatewayHandlers({ services, pin, limits, otherLimits });
  const jobSide = await startJobSide(models, gateway, pin, log);
  return {
    services: [bind(GatewayServiceDefinition, gateway), forwardedCollections(), ...jobSide.services],
    http: createHttpApi,
    async onStop(): Promise<void> {
      await jobSide.stop();
      await models.close();
    },
  };
});
