import { once } from 'node:events';
import type { Writable } from 'node:stream';
import type { MessageType, MethodDefinition, ServiceDefinition } from './handlers';

export interface WireMethod {
  path: string;
  requestStream: boolean;
  responseStream: boolean;
  requestSerialize(message: unknown): Buffer;
  requestDeserialize(bytes: Buffer): unknown;
  responseSerialize(message: unknown): Buffer;
  responseDeserialize(bytes: Buffer): unknown;
}

function serialize(type: MessageType, message: unknown): Buffer {
  const bytes = type.encode(message).finish();
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

/** A ts-proto method in the form that grpc-js takes. */
export function wireMethod(service: ServiceDefinition, method: MethodDefinition): WireMethod {
  return {
    path: `/${service.fullName}/${method.name}`,
    requestStream: method.requestStream,
    responseStream: method.responseStream,
    requestSerialize: (message) => serialize(method.requestType, message),
    requestDeserialize: (bytes) => method.requestType.decode(bytes),
    responseSerialize: (message) => serialize(method.responseType, message),
    responseDeserialize: (bytes) => method.responseType.decode(bytes),
  };
}

/** Takes messages no faster than the peer reads them. */
export async function writeAll(messages: AsyncIterable<unknown>, stream: Writable, signal: AbortSignal): Promise<void> {
  for await (const message of messages) {
    signal.throwIfAborted();
    if (!stream.write(message)) await once(stream, 'drain', { signal });
  }
}
