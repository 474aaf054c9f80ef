import { TableOptions as TableMessage } from '@samesay/proto';
import { SamesayError } from '@samesay/system';
import { INPUT_FORMATS, type TableOptions } from '@samesay/tables';

export function toTableMessage(fileName: string, { inputFormat, ...options }: TableOptions): TableMessage {
  return TableMessage.create({ ...options, fileName, inputFormat });
}

/** For opening a file that someone sent. `folder` is the job's or the call's, and goes with it. */
export function uploadOptions(
  message: TableMessage | undefined,
  { folder, signal }: { folder: string; signal?: AbortSignal },
): TableOptions {
  return { ...fromTableMessage(message), upload: { folder, signal } };
}

export function fromTableMessage(message: TableMessage = TableMessage.create()): TableOptions {
  const inputFormat = INPUT_FORMATS.find((format) => format === message.inputFormat);
  if (message.inputFormat && !inputFormat) {
    throw new SamesayError('invalid-input', `The input format is unknown. Give one of ${INPUT_FORMATS.join(', ')}.`);
  }
  const { a, b, label, delimiter, encoding, sheet, headerRow, fileName } = message;
  // Without a name, messages would give the path of the worker's copy.
  const name = fileName || 'the file';
  const given = Object.entries({ a, b, label, delimiter, encoding, sheet, headerRow, name }).filter(
    ([, value]) => value,
  );
  return {
    ...Object.fromEntries(given),
    inputFormat,
    header: message.header,
    ...(message.parts?.length && { parts: message.parts }),
  };
}
