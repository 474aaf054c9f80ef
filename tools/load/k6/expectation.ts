/** Whether an answer has every part of what was expected. See `Case`. */
export function meets(answer: unknown, expected: unknown): boolean {
  if (expected === null) return Array.isArray(answer) ? answer.length > 0 : Boolean(answer);
  if (typeof expected !== 'object') return answer === expected;
  if (typeof answer !== 'object' || answer === null) return false;
  if (Array.isArray(expected) && (!Array.isArray(answer) || answer.length !== expected.length)) return false;
  return Object.entries(expected).every(([key, part]) => meets((answer as Record<string, unknown>)[key], part));
}
