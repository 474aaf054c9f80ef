import { messageLines } from './message-lines';
import { pace } from '@samesay/system';

const LEAST_REPEATS = 5;
const LEAST_REPEATED_SHARE = 0.02;
// More repeated lines than this make a form, whose answers they are.
const MOST_REPEATED = 200;

/** Two that no text holds together may be alternatives, such as "Plan: free" and "Plan: paid", and tell texts apart. */
function withoutAlternatives(repeated: string[], messages: Set<string>[]): string[] {
  const companions = new Map(repeated.map((line) => [line, new Set<string>()]));
  for (const lines of messages) {
    const held = repeated.filter((line) => lines.has(line));
    for (const line of held) for (const other of held) companions.get(line)?.add(other);
  }
  return repeated.filter((line) => companions.get(line)?.size === repeated.length);
}

/** Lines that many different texts hold. One that is ever a text by itself is a common request, and is left out. */
function repeatedLines(messages: string[][]): Set<string> {
  const distinct = new Map(messages.map((lines) => [lines.join('\n'), lines]));
  const counts = new Map<string, number>();
  for (const lines of distinct.values()) {
    if (lines.length > 1) for (const line of new Set(lines)) counts.set(line, (counts.get(line) ?? 0) + 1);
  }
  const least = Math.max(LEAST_REPEATS, distinct.size * LEAST_REPEATED_SHARE);
  const repeated = [...counts].filter(([line, count]) => count >= least && !distinct.has(line)).map(([line]) => line);
  const sets = [...distinct.values()].map((lines) => new Set(lines));
  return new Set(repeated.length > MOST_REPEATED ? [] : withoutAlternatives(repeated, sets));
}

/**
 * The texts of one column without HTML, greetings, signatures, quoted replies and the lines repeated across them.
 * No step may leave a text empty.
 */
export async function cleanTexts(texts: string[], signal?: AbortSignal): Promise<string[]> {
  const messages: string[][] = [];
  for (const [index, text] of texts.entries()) {
    messages.push(messageLines(text));
    await pace(index, signal);
  }
  const repeated = repeatedLines(messages);
  return messages.map(
    (lines, index) => lines.filter((line) => !repeated.has(line)).join('\n') || lines.join('\n') || texts[index],
  );
}
