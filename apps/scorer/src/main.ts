import { createSessionPool, readEncoderSettings } from '@samesay/handlers-encoder';
import { createScorerHandlers } from '@samesay/handlers-scorer';
import { openServedModels } from '@samesay/jobs';
import { EncoderServiceDefinition, ScorerServiceDefinition } from '@samesay/proto';
import { bind, connect, runService, serviceAddress } from '@samesay/service';

await runService('scorer', async () => {
  const settings = readEncoderSettings();
  const encoder = connect(EncoderServiceDefinition, serviceAddress('encoder'));
  const models = await openServedModels();
  const pool = createSessionPool(settings);
  const handlers = createScorerHandlers({ catalog: models.catalog, pool, encoder, maxModels: settings.maxModels });
  return {
    services: [bind(ScorerServiceDefinition, handlers)],
    onStop: async () => void (await Promise.all([pool.close(), models.close(), encoder.close()])),
  };
});
