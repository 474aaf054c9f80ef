import type { VNode } from 'preact';

export type Span = [start: number, end: number];

/** A user's text, with some spans marked. They may overlap, and come in any order. */
export function MarkedText({ text, spans }: { text: string; spans: Span[] }): VNode {
  const parts: (string | VNode)[] = [];
  let done = 0;
  for (const [start, end] of spans.toSorted(([x], [y]) => x - y)) {
    if (end <= done) continue;
    parts.push(text.slice(done, start), <mark>{text.slice(Math.max(start, done), end)}</mark>);
    done = end;
  }
  return (
    <bdi class="text">
      {parts}
      {text.slice(done)}
    </bdi>
  );
}
