import { setMaxListeners } from 'node:events';
import { DEFAULT_MAX_SENTENCE_WORDS, type Parser } from '@samesay/corenlp-client';
import type { ParserServiceDefinition } from '@samesay/proto';
import type { Handlers } from '@samesay/service';

export function createParserHandlers(parser: Pick<Parser, 'parse'>): Handlers<ParserServiceDefinition> {
  return {
    async parse({ texts, maxSentenceWords }, call) {
      // Each text listens for the abort, and Node warns of a leak at the eleventh.
      if (call?.signal) setMaxListeners(0, call.signal);
      const maxWords = maxSentenceWords || DEFAULT_MAX_SENTENCE_WORDS;
      return { forests: await Promise.all(texts.map((text) => parser.parse(text, maxWords, call?.signal))) };
    },
  };
}
