import { EncoderServiceDefinition, ParserServiceDefinition, ScorerServiceDefinition } from '@samesay/proto';
import { connect, serviceAddress } from '@samesay/service';
import type { Services } from './trial';

/** The services of a pair's way, at the addresses that the settings give. */
export function connectServices(): Services {
  return {
    encoder: connect(EncoderServiceDefinition, serviceAddress('encoder')),
    parser: connect(ParserServiceDefinition, serviceAddress('parser')),
    scorer: connect(ScorerServiceDefinition, serviceAddress('scorer')),
  };
}
