import { SamesayError } from '@samesay/system';

const MAX_LISTED = 12;
const MAX_REASON_CHARACTERS = 200;
const MAX_SHOWN_CHARACTERS = 40;

export function inputError(message: string, cause?: unknown): SamesayError {
  return new SamesayError('invalid-input', message, { cause });
}

export function noRows(name: string): SamesayError {
  return inputError(`There are no rows in ${name}.`);
}

export function unreadable(name: string, format: 'xlsx' | 'parquet', reason: string, cause: unknown): SamesayError {
  const [kind, remedy] =
    format === 'xlsx'
      ? ['xlsx workbook', 'Save it again as xlsx or CSV; if it is an archive, unpack it.']
      : ['Parquet file', 'Export it again.'];
  // The reason may quote a name from the file.
  const printable = reason.slice(0, MAX_REASON_CHARACTERS).replace(/\p{Cc}/gu, ' ');
  return inputError(`${name} is not a readable ${kind} (${printable}). ${remedy}`, cause);
}

/** A value of the user's, shortened, with its control characters escaped so that a terminal does not act on them. */
export function shown(value: string): string {
  return JSON.stringify(value.length > MAX_SHOWN_CHARACTERS ? `${value.slice(0, MAX_SHOWN_CHARACTERS)}…` : value);
}

export function listed(items: readonly (string | number)[]): string {
  const more = items.length > MAX_LISTED ? ` and ${items.length - MAX_LISTED} more` : '';
  return items.slice(0, MAX_LISTED).join(', ') + more;
}
