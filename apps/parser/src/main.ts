import { DEFAULT_CACHE_BYTES, Parser, attachedServer, ownedServer } from '@samesay/corenlp-client';
import { messageOf } from '@samesay/errors';
import { createParserHandlers } from '@samesay/handlers-parser';
import { ParserServiceDefinition } from '@samesay/proto';
import { bind, integerSetting, runService, textSetting } from '@samesay/service';

await runService('parser', async (log) => {
  const address = textSetting('SAMESAY_CORENLP_ADDRESS');
  const source = address ? attachedServer(address) : ownedServer();
  const parser = new Parser(source, { cacheBytes: integerSetting('SAMESAY_PARSER_CACHE_BYTES', DEFAULT_CACHE_BYTES) });
  // Not awaited: without CoreNLP the service stays up and answers UNAVAILABLE, so that callers can fall back.
  source.address().catch((error: unknown) => log.warn({ reason: messageOf(error) }, 'CoreNLP is unavailable'));
  return { services: [bind(ParserServiceDefinition, createParserHandlers(parser))], onStop: () => parser.close() };
});
