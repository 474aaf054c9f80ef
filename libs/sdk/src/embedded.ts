import { createEngine, type Engine } from '@samesay/compare';
import { Parser, attachedServer, sharedServer } from '@samesay/corenlp-client';
import { createEncoderHandlers } from '@samesay/encoder-service';
import { createGatewayHandlers, type Gateway } from '@samesay/gateway-service';
import { createSessionPool, readEncoderSettings, type ModelCatalog, type Device, type Precision } from '@samesay/model';
import { configuredConllu, createParserHandlers } from '@samesay/parser-service';
import type { EncoderServiceDefinition, ParserServiceDefinition } from '@samesay/proto';
import type { Handlers } from '@samesay/rpc';
import { createScorerHandlers } from '@samesay/scorer-service';
import { setting } from '@samesay/system';

export type ParserClient = Handlers<ParserServiceDefinition> & { close(): void | Promise<void> };

export interface EmbeddedOptions {
  /** For a request that names none. By default, the preset for each language. */
  defaultModel?: string;
  precision?: Precision;
  device?: Device;
  /** The caller closes it. By default, `embeddedParser`. */
  parser?: Handlers<ParserServiceDefinition>;
  resolveAlias?(name: string): Promise<string | undefined>;
}

export interface Embedded extends Engine {
  gateway: Gateway;
  encoder: Handlers<EncoderServiceDefinition>;
  close(): Promise<void>;
}

/** The parser's handlers on the CoreNLP that this machine's commands share, or on SAMESAY_CORENLP_ADDRESS, and on any CoNLL-U. */
export function embeddedParser(): ParserClient {
  const address = setting('SAMESAY_CORENLP_ADDRESS');
  const parser = new Parser(address ? attachedServer(address) : sharedServer());
  return { ...createParserHandlers(parser, configuredConllu()), close: () => parser.close() };
}

/** The services' own handlers, in this process. Nothing starts until a call needs it. */
export function openEmbedded(catalog: ModelCatalog, options: EmbeddedOptions = {}): Embedded {
  const settings = readEncoderSettings(options);
  const pool = createSessionPool(settings);
  const parser = options.parser ? { ...options.parser, close: (): void => {} } : embeddedParser();
  const encoder = createEncoderHandlers(catalog, pool, settings);
  const scorer = createScorerHandlers({ catalog, pool, encoder, maxModels: settings.maxModels });
  const engine = createEngine({ encoder, parser, scorer }, options);
  return {
    ...engine,
    encoder,
    gateway: createGatewayHandlers(engine, catalog.names),
    close: async () => void (await Promise.all([pool.close(), parser.close()])),
  };
}
