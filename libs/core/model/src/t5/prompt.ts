import type { Pair } from '@samesay/text';
import { unknownParts, type Tokenizer } from '../bert/tokenizer';

/** T5 reads a line break as a space, so only a full stop shows it where a text ends. */
const ended = (text: string): string => (/[.?!]["'”’)\s]*$/.test(text) ? text : `${text}.`);

/** T5 has no piece for `<`, `{` or most scripts, and would read two texts that differ only in those as one. */
async function spelledOut(tokenizer: Tokenizer, text: string): Promise<string> {
  const unknown = new Set((await unknownParts(tokenizer, text)).flatMap((part) => [...part]));
  return [...text]
    .map((letter) => (unknown.has(letter) ? ` U+${letter.codePointAt(0)?.toString(16)} ` : letter))
    .join('');
}

/** The pieces of both texts, followed by the question. */
export async function promptIds(tokenizer: Tokenizer, { a, b }: Pair, question: string): Promise<number[]> {
  const texts = await Promise.all([a, b].map((text) => spelledOut(tokenizer, ended(text))));
  const prompt = [...texts, question].join(' ').replace(/\s+/g, ' ');
  return tokenizer.single((await tokenizer.split(prompt)).ids).ids;
}
