import { SamesayError } from '@samesay/errors';

const MAX_LISTED: number = 12;
const MAX_SHOWN_CHARACTERS: number = 40;

export function inputError(message: string, cause?: unknown): SamesayError {
  return new SamesayError('invalid-input', message, { cause });
}

/** A value of the user's, shortened, with its control characters escaped so that a terminal does not act on them. */
export function shown(value: string): string {
  return JSON.stringify(value.length > MAX_SHOWN_CHARACTERS ? `${value.slice(0, MAX_SHOWN_CHARACTERS)}…` : value);
}

export function listed(items: readonly (string | number)[]): string {
  const more = items.length > MAX_LISTED ? ` and ${items.length - MAX_LISTED} more` : '';
  return items.slice(0, MAX_LISTED).join(', ') + more;
}
