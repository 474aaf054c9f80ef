import { Tokenizer, TokenParser, type ParsedElementInfo } from '@streamparser/json';
import type { Cell } from './cell';

/** Keeps every digit of an id that is too long for a double. */
class ExactTokenizer extends Tokenizer {
  protected override parseNumber(digits: string): number {
    const isTooLong = /^-?\d+$/.test(digits) && !Number.isSafeInteger(Number(digits));
    // The parser only passes the value on, so it need not be a number.
    return isTooLong ? (BigInt(digits) as unknown as number) : Number(digits);
  }
}

/** A string, which is passed over, or something outside one that JSON forbids and writers produce all the same. */
const STRING_OR_LAPSE: RegExp = /"[^"\\]*(?:\\.[^"\\]*)*"?|NaN|,(?=\s*(?:[}\]]|$))/g;

/** Also takes a comma with nothing after it, and NaN, which is how Python writes a missing value. */
export function parseJson(text: string): Cell {
  try {
    return parseExactly(text);
  } catch {
    return parseExactly(text.replace(STRING_OR_LAPSE, (found) => ({ NaN: 'null', ',': '' })[found] ?? found));
  }
}

function parseExactly(text: string): Cell {
  let value = JSON.parse(text) as Cell;
  if (/[:,[]\s*-?\d{16}/.test(text)) tokenizerFor('$', (found) => (value = found.value as Cell)).write(text);
  return value;
}

/** The values at a path such as `$.*`, in batches, from one JSON document or several in a row. Nothing else is kept. */
export async function* jsonValues(chunks: AsyncIterable<string>, path: string): AsyncGenerator<ParsedElementInfo[]> {
  const batch: ParsedElementInfo[] = [];
  const tokenizer = tokenizerFor(path, (found) => batch.push({ ...found, stack: [...found.stack] }));
  for await (const chunk of chunks) {
    tokenizer.write(chunk);
    yield batch.splice(0);
  }
  tokenizer.end();
  yield batch;
}

function tokenizerFor(path: string, onValue: (found: ParsedElementInfo) => void): Tokenizer {
  const tokenizer = new ExactTokenizer();
  const parser = new TokenParser({ paths: [path], keepStack: false, separator: '' });
  tokenizer.onToken = (token) => parser.write(token);
  tokenizer.onEnd = () => parser.end();
  parser.onValue = onValue;
  return tokenizer;
}
