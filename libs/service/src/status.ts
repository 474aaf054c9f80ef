import { Metadata, status, type StatusObject } from '@grpc/grpc-js';
import { asSamesayError, limitError, SamesayError, type ErrorKind } from '@samesay/errors';
import { ERROR_KINDS } from './failure';

const CODES: Record<ErrorKind, status> = {
  'invalid-input': status.INVALID_ARGUMENT,
  'too-large': status.OUT_OF_RANGE,
  'not-found': status.NOT_FOUND,
  overloaded: status.RESOURCE_EXHAUSTED,
  unavailable: status.UNAVAILABLE,
  unauthenticated: status.UNAUTHENTICATED,
  internal: status.INTERNAL,
};

/** Tells a handler's own error from one that the transport made. */
const KIND_TRAILER: string = 'samesay-error-kind';
/** A status travels in HTTP/2 headers, and a peer drops the call if those are too long. */
const MAX_DETAILS_LENGTH: number = 2000;

/** Keeps its own status code on the way up a chain of services. */
export class DeadlineError extends SamesayError {
  constructor(message: string) {
    super('unavailable', message);
  }
}

export class CancelledError extends SamesayError {
  constructor() {
    super('unavailable', 'The caller cancelled the call.');
  }
}

function codeOf(error: SamesayError): status {
  if (error instanceof DeadlineError) return status.DEADLINE_EXCEEDED;
  return error instanceof CancelledError ? status.CANCELLED : CODES[error.kind];
}

function detailsOf(message: string): string {
  const half = MAX_DETAILS_LENGTH / 2;
  const short = message.length > MAX_DETAILS_LENGTH ? `${message.slice(0, half)}…${message.slice(1 - half)}` : message;
  // The round trip replaces lone surrogates, on which grpc-js's percent-encoding throws.
  return Buffer.from(short).toString();
}

export function toStatus(thrown: unknown): StatusObject {
  const error = asSamesayError(thrown);
  const metadata = new Metadata();
  metadata.set(KIND_TRAILER, error.kind);
  return { code: codeOf(error), details: detailsOf(error.message), metadata };
}

/** `peer` reads as "the parser service at 127.0.0.1:7451". */
export function fromStatus({ code, details, metadata }: StatusObject, peer: string): SamesayError {
  const ownKind = ERROR_KINDS.find((kind) => kind === metadata.get(KIND_TRAILER)[0]);
  if (code === status.DEADLINE_EXCEEDED) {
    return new DeadlineError(
      ownKind ? details : `No answer came from ${peer} before the deadline. Send less in one call, or allow more time.`,
    );
  }
  if (ownKind) return new SamesayError(ownKind, details);

  const sizes = /larger than max \((\d+) vs\.? (\d+)\)/.exec(details);
  if (sizes) {
    const what = `Bytes in a message exchanged with ${peer}`;
    return limitError(what, Number(sizes[1]), Number(sizes[2]), 'SAMESAY_MAX_MESSAGE_BYTES', 'Send less in one call');
  }
  if (code === status.UNIMPLEMENTED) {
    const remedy = 'Check the address, and that both ends run the same version of samesay.';
    return new SamesayError('unavailable', `The call is unknown to what answers as ${peer}. ${remedy}`);
  }
  if (code === status.UNAVAILABLE || code === status.CANCELLED || details.includes('RST_STREAM')) {
    const cause = /\bE(?:CONN|NOTFOUND|TIMEDOUT|HOST|NET)[A-Z]*/.exec(details)?.[0] ?? details;
    const remedy = 'Check the address, and that the service is running (`samesay serve` starts it).';
    return new SamesayError('unavailable', `Cannot reach ${peer} (${cause}). ${remedy}`);
  }
  const kind = ERROR_KINDS.find((candidate) => CODES[candidate] === code) ?? 'internal';
  return new SamesayError(kind, `The call to ${peer} failed with ${status[code]}: ${details}`);
}
