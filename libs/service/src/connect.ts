import { SamesayError } from '@samesay/errors';
import type { Channel } from './channel';
import type { Call, Handlers, MethodDefinition, ServiceDefinition, UntypedHandler } from './handlers';
import { isAddress, maxMessageBytes } from './settings';

export type Connection<Definition extends ServiceDefinition> = Handlers<Definition> & { close(): void };

/** A client that balances over every address the name resolves to. Nothing is loaded or dialled before its first call. */
export function connect<Definition extends ServiceDefinition>(
  definition: Definition,
  address: string,
): Connection<Definition> {
  if (!isAddress(address)) {
    throw new SamesayError('invalid-input', `${JSON.stringify(address)} is not an address. Write it as HOST:PORT.`);
  }
  const limit = maxMessageBytes();
  let module: Promise<typeof import('./channel')> | undefined;
  let channel: Channel | undefined;
  let closed = false;

  async function open(): Promise<Channel> {
    const { Channel } = await (module ??= import('./channel'));
    if (closed) throw new SamesayError('unavailable', `The connection to ${address} has been closed.`);
    return (channel ??= new Channel(definition, address, limit));
  }

  function handlerFor(method: MethodDefinition): UntypedHandler {
    if (!method.responseStream) return async (request, call = {}) => (await open()).response(method, request, call);
    return async function* (request: unknown, call: Call = {}): AsyncIterable<unknown> {
      yield* (await open()).responses(method, request, call);
    };
  }

  const handlers = Object.entries(definition.methods).map(([name, method]) => [name, handlerFor(method)]);
  return {
    ...(Object.fromEntries(handlers) as Handlers<Definition>),
    close(): void {
      closed = true;
      channel?.close();
    },
  };
}
