import type { GatewayServiceDefinition, JobServiceDefinition, ModelServiceDefinition } from '@samesay/proto';

/** A message as the HTTP API writes it: an enum by its full name, and a time or bytes as text. */
export type Json<Value> = Value extends Date | Uint8Array
  ? string
  : Value extends number
    ? number extends Value
      ? number
      : string
    : Value extends object
      ? { [Field in keyof Value]: Json<Value[Field]> }
      : Value;

/** A request may leave out any field. */
export type Given<Value> = Value extends unknown[] ? Value : { [Field in keyof Value]?: Given<Value[Field]> };

export interface Methods {
  gateway: GatewayServiceDefinition['methods'];
  job: JobServiceDefinition['methods'];
  model: ModelServiceDefinition['methods'];
}

type Decoded<Codec> = Codec extends { decode(...input: never[]): infer Message } ? Json<Message> : never;

export type RequestOf<Method> = Method extends { requestType: infer Codec } ? Given<Decoded<Codec>> : never;
export type ResponseOf<Method> = Method extends { responseType: infer Codec } ? Decoded<Codec> : never;

/** "JOB_STATE_QUEUED", less "JOB_STATE", is "queued". */
export function enumWord(name: string, prefix: string): string {
  return name
    .slice(prefix.length + 1)
    .toLowerCase()
    .replaceAll('_', '-');
}
