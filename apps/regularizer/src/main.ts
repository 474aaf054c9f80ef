import { createGatewayHandlers, modelPinner, readLimits } from '@samesay/handlers-gateway';
import { workOnPropagation } from '@samesay/handlers-jobs';
import { createRegularizerHandlers } from '@samesay/handlers-regularizer';
import { openServedModels } from '@samesay/jobs';
import { DEFAULT_MODEL } from '@samesay/models';
import {
  EncoderServiceDefinition,
  ParserServiceDefinition,
  RegularizerServiceDefinition,
  ScorerServiceDefinition,
} from '@samesay/proto';
import { bind, connect, runService, serviceAddress, textSetting } from '@samesay/service';

await runService('regularizer', async (log) => {
  const encoder = connect(EncoderServiceDefinition, serviceAddress('encoder'));
  const parser = connect(ParserServiceDefinition, serviceAddress('parser'));
  const scorer = connect(ScorerServiceDefinition, serviceAddress('scorer'));
  const { store, resolveAlias, close } = await openServedModels();
  const pin = modelPinner(encoder, textSetting('SAMESAY_MODEL', DEFAULT_MODEL), resolveAlias);
  const gateway = createGatewayHandlers({ services: { encoder, parser, scorer }, pin, limits: readLimits() });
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
