import { createEncoderHandlers, createSessionPool, readEncoderSettings } from '@samesay/handlers-encoder';
import { openServedModels } from '@samesay/jobs';
import { EncoderServiceDefinition } from '@samesay/proto';
import { bind, runService } from '@samesay/service';

await runService('encoder', async () => {
  const settings = readEncoderSettings();
  const models = await openServedModels();
  const pool = createSessionPool(settings);
  return {
    services: [bind(EncoderServiceDefinition, createEncoderHandlers(models.catalog, pool, settings))],
    onStop: async () => void (await Promise.all([pool.close(), models.close()])),
  };
});
