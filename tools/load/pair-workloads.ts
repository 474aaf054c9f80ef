// The services on a pair's way.
import {
  CompareRequest,
  EncoderServiceDefinition,
  GatewayServiceDefinition,
  ParseRequest,
  ParserServiceDefinition,
  type ParseResponse,
  ScoreRequest,
  ScorerServiceDefinition,
} from '@samesay/proto';
import type { Pair } from '@samesay/text';
import type { Case } from './plan';
import type { Stack } from './stack';
import { casesOf, recurringTexts, withClient, type Workload } from './workload';

const SCORED_PAIRS: number = 80;
const SHORT_PAIR: Pair = { a: 'It rains', b: 'It pours' };

const hashOfModel = (stack: Stack): Promise<string> =>
  withClient(
    EncoderServiceDefinition,
    stack.addressOf('encoder'),
    async (encoder) => (await encoder.describeModel({ model: 'en' })).modelHash,
  );

export const parsePairs = (stack: Stack, pairs: Pair[]): Promise<ParseResponse> =>
  withClient(ParserServiceDefinition, stack.addressOf('parser'), (client) =>
    client.parse(ParseRequest.fromPartial({ texts: pairs.flatMap(({ a, b }) => [a, b]) })),
  );

export const gateway: Workload = {
  call: 'Compare, with early exits',
  method: 'GatewayService/Compare',
  services: ['parser', 'encoder', 'scorer', 'gateway'],
  callers: 8,
  seconds: 12,
  p95LimitMs: 2000,
  async cases(stack, pairs) {
    const outline = { verdict: { modelHash: await hashOfModel(stack), probability: null } };
    return withClient(GatewayServiceDefinition, stack.addressOf('gateway'), (client) =>
      casesOf(
        pairs.map(({ a, b }) => ({ pair: { a, b } })),
        outline,
        async (request) => {
          const { verdict } = await client.compare(CompareRequest.fromPartial(request));
          return { verdict: { paraphrase: verdict?.paraphrase, probability: verdict?.probability } };
        },
      ),
    );
  },
  async cheap(_, pairs) {
    const expected = { verdict: { paraphrase: false } };
    return {
      cases: recurringTexts(pairs).map((a) => ({ request: { pair: { a, b: 'Moss grows on trees' } }, expected })),
    };
  },
};

export const encoder: Workload = {
  call: 'EncodePair',
  method: 'EncoderService/EncodePair',
  services: ['encoder'],
  viaGateway: gateway,
  callers: 4,
  seconds: 8,
  p95LimitMs: 1000,
  async cases(stack, pairs) {
    const modelHash = await hashOfModel(stack);
    const requests = pairs.map(({ a, b }) => ({ modelHash, pair: { a, b } }));
    return withClient(EncoderServiceDefinition, stack.addressOf('encoder'), (client) =>
      casesOf(requests, { margin: null }, (request) => client.encodePair(request)),
    );
  },
  async cheap(stack, pairs) {
    const [modelHash, expected] = [await hashOfModel(stack), { vectors: [null] }];
    const cases = recurringTexts(pairs).map((text) => ({ request: { modelHash, texts: [text] }, expected }));
    return { method: 'EncoderService/Embed', cases };
  },
};

export const parser: Workload = {
  call: "Parse, of a pair's two texts",
  method: 'ParserService/Parse',
  services: ['parser'],
  viaGateway: gateway,
  callers: 8,
  seconds: 8,
  p95LimitMs: 2000,
  // Java compiles in bursts for thousands of texts, and a burst takes half of the parser's one core.
  warmings: 9,
  cases: (stack, pairs) =>
    withClient(ParserServiceDefinition, stack.addressOf('parser'), (client) =>
      casesOf(
        pairs.map(({ a, b }) => ({ texts: [a, b] })),
        { forests: [{ words: null }, { words: null }] },
        (request) => client.parse(ParseRequest.fromPartial(request)),
      ),
    ),
  async cheap(_, pairs) {
    const expected = { forests: [{ words: null }] };
    return { cases: recurringTexts(pairs).map((text) => ({ request: { texts: [text] }, expected })) };
  },
};

async function scoreCases(stack: Stack, pairs: Pair[]): Promise<Case[]> {
  const modelHash = await hashOfModel(stack);
  const { forests } = await parsePairs(stack, pairs);
  return withClient(ScorerServiceDefinition, stack.addressOf('scorer'), async (client) => {
    const cases: Case[] = [];
    for (const [index, { a, b }] of pairs.entries()) {
      const request = { modelHash, pair: { a, b }, forestA: forests[2 * index], forestB: forests[2 * index + 1] };
      const { encoderMargin, syntaxMargin } = await client.score(ScoreRequest.fromPartial(request));
      cases.push({ request, expected: { encoderMargin, syntaxMargin } });
    }
    return cases;
  });
}

export const scorer: Workload = {
  call: "Score, with the encoder's work for it",
  method: 'ScorerService/Score',
  services: ['parser', 'encoder', 'scorer'],
  viaGateway: gateway,
  callers: 4,
  seconds: 8,
  p95LimitMs: 1000,
  cases: (stack, pairs) => scoreCases(stack, pairs.slice(0, SCORED_PAIRS)),
  cheap: async (stack) => ({ cases: await scoreCases(stack, [SHORT_PAIR]) }),
};
