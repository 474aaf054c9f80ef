import { createHash } from 'node:crypto';
import { currentCaller, SamesayError } from '@samesay/system';

export const FORMAT_VERSION = 1;

/** Every key, object and subject starts with it, so no name that a caller gives can reach another tenant's. */
export const currentTenant = (): string => currentCaller().tenant;

/** For what a process remembers under a name that a tenant chose. */
export const memoryKey = (name: string): string => `${currentTenant()}/${name}`;

/** Users choose names and ids, so those stay out of keys and subjects. */
export const keyOf = (name: string): string => createHash('sha256').update(name).digest('hex');

/** Of an alias or a collection. It is too short to be taken for a model's hash. */
export const isName = (name: string): boolean => /^[A-Za-z0-9][\w.-]{0,62}$/.test(name);
export const NAME_RULE = 'Use 1 to 63 letters, digits, ".", "_" or "-", starting with a letter or digit.';

export function checkFormatVersion(version: unknown, what: string, latest: number = FORMAT_VERSION): void {
  if (typeof version === 'number' && version >= FORMAT_VERSION && version <= latest) return;
  if (typeof version !== 'number' || !(version > latest)) {
    throw new SamesayError('internal', `${what} is damaged: it has no valid format version. Remove it.`);
  }
  const versions = `format version ${version}, and this samesay reads version ${latest}`;
  throw new SamesayError('internal', `${what} has ${versions}. Upgrade samesay.`);
}

export function encodeStored(value: object, formatVersion: number = FORMAT_VERSION): string {
  return JSON.stringify({ formatVersion, tenant: currentTenant(), value });
}

/** `what` starts a sentence, such as "Job 1f3a". */
export function decodeStored<Value>(text: string, what: string, latest?: number): Value {
  let stored: { formatVersion?: unknown; value: Value } | undefined;
  try {
    stored = JSON.parse(text);
  } catch {
    // Reported below, without the parser's message, which quotes the text.
  }
  checkFormatVersion(stored?.formatVersion, what, latest);
  return stored?.value as Value;
}
