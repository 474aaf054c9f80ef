// The gateway's HTTP API, typed from the protos.
import type {
  GatewayServiceDefinition,
  JobServiceDefinition,
  LabelServiceDefinition,
  ModelServiceDefinition,
} from '@samesay/proto';
import { SamesayError, type ErrorKind } from '@samesay/system';
import { kebabCase } from '../parts/wording';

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
export type PartialRequest<Value> = Value extends (infer Item)[]
  ? PartialRequest<Item>[]
  : { [Field in keyof Value]?: PartialRequest<Value[Field]> };

interface Methods {
  gateway: GatewayServiceDefinition['methods'];
  job: JobServiceDefinition['methods'];
  label: LabelServiceDefinition['methods'];
  model: ModelServiceDefinition['methods'];
}

type Decoded<Codec> = Codec extends { decode(...input: never[]): infer Message } ? Json<Message> : never;

export type RequestOf<Method> = Method extends { requestType: infer Codec } ? PartialRequest<Decoded<Codec>> : never;
export type ResponseOf<Method> = Method extends { responseType: infer Codec } ? Decoded<Codec> : never;

/** "JOB_STATE_QUEUED", less "JOB_STATE", is "queued". */
export function enumWord(name: string, prefix: string): string {
  return name
    .slice(prefix.length + 1)
    .toLowerCase()
    .replaceAll('_', '-');
}

// For this tab alone, so that a key does not outlive its use on a shared computer.
const KEY_ITEM = 'samesay.key';

/** Where storage is switched off, the key lasts until a reload. */
function inStorage<Result>(use: () => Result): Result | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

let key: string = inStorage(() => sessionStorage.getItem(KEY_ITEM)) ?? '';

export const apiKey = (): string => key;

export function setApiKey(given: string): void {
  key = given;
  inStorage(() => sessionStorage.setItem(KEY_ITEM, given));
}

type JobMethods = Methods['job'];
type HeaderOf<Method> = RequestOf<Method> extends { header?: infer Header } ? Header : never;

interface ErrorBody {
  error?: { kind: ErrorKind; message: string };
}

/** It stops being true as soon as the gateway answers again. */
export class Unreachable extends SamesayError {}

function unreachable(cause: unknown): never {
  const message = 'The gateway does not answer. Check that "samesay serve" is running.';
  throw new Unreachable('unavailable', message, { cause });
}

/** Has the event "unauthenticated" whenever a call is refused for want of a valid key. */
export const refusals: EventTarget = new EventTarget();

function throwIfError<Message>(body: Message & ErrorBody): Message {
  if (body.error) throw new SamesayError(body.error.kind, body.error.message);
  return body;
}

async function post(path: string, request: unknown, signal?: AbortSignal, accept?: string): Promise<Response> {
  const isForm = request instanceof FormData;
  const headers = {
    ...(!isForm && { 'content-type': 'application/json' }),
    ...(apiKey() && { authorization: `Bearer ${apiKey()}` }),
    ...(accept && { accept }),
  };
  // Relative, so that a proxy may serve the gateway under a path.
  const url = `v1/${kebabCase(path)}`;
  const body = isForm ? request : JSON.stringify(request);
  const response = await fetch(url, { method: 'POST', headers, body, signal }).catch(unreachable);
  if (response.ok) return response;
  if (response.status === 401) refusals.dispatchEvent(new Event('unauthenticated'));
  throwIfError(await response.json().catch(() => ({})));
  throw new Unreachable('unavailable', `Something in front of the gateway answered with status ${response.status}.`);
}

export async function* linesOf(response: Response): AsyncIterable<string> {
  const reader = (response.body as ReadableStream<BufferSource>).pipeThrough(new TextDecoderStream()).getReader();
  let rest = '';
  for (;;) {
    const { done, value } = await reader.read().catch(unreachable);
    if (done) return;
    const lines = (rest + value).split('\n');
    rest = lines.pop() as string;
    yield* lines.filter(Boolean);
  }
}

export async function call<Service extends keyof Methods, Name extends keyof Methods[Service] & string>(
  service: Service,
  method: Name,
  request: RequestOf<Methods[Service][Name]>,
  signal?: AbortSignal,
): Promise<ResponseOf<Methods[Service][Name]>> {
  return (await post(`${service}/${method}`, request, signal)).json().catch(unreachable);
}

export async function upload<Name extends 'submitJob' | 'previewTable'>(
  method: Name,
  header: HeaderOf<JobMethods[Name]>,
  file: File,
  signal?: AbortSignal,
): Promise<ResponseOf<JobMethods[Name]>> {
  // A folder, or a file that has changed since it was chosen, would fail as if the gateway were down.
  await file
    .slice(0, 1)
    .arrayBuffer()
    .catch((cause: unknown) => {
      throw new SamesayError('invalid-input', `${file.name} is a folder, or has changed. Choose a file.`, { cause });
    });
  const form = new FormData();
  form.append('header', JSON.stringify(header));
  form.append('data', file);
  return (await post(`job/${method}`, form, signal)).json().catch(unreachable);
}

export async function* watchJob(id: string, signal: AbortSignal): AsyncIterable<ResponseOf<JobMethods['watchJob']>> {
  for await (const line of linesOf(await post('job/watchJob', { id }, signal))) yield throwIfError(JSON.parse(line));
}

export async function* listLabels(afterRevision: number): AsyncIterable<ResponseOf<Methods['label']['listLabels']>> {
  for await (const line of linesOf(await post('label/listLabels', { afterRevision })))
    yield throwIfError(JSON.parse(line));
}

export function download<Name extends 'getJobResult' | 'getJobInput' | 'exportGroups'>(
  method: Name,
  request: RequestOf<JobMethods[Name]>,
  signal?: AbortSignal,
): Promise<Response> {
  return post(`job/${method}`, request, signal, 'application/octet-stream');
}
