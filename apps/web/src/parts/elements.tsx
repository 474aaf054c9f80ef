// The small parts that several views use.
import type { ComponentChildren, VNode } from 'preact';
import type { Span } from './spans';
import { inPageWords } from './wording';

export function Heading({ title, children }: { title: string; children: ComponentChildren }): VNode {
  return (
    <div>
      <h1 tabIndex={-1}>{title}</h1>
      <p class="faint">{children}</p>
    </div>
  );
}

export function Problem({ error, onRetry }: { error?: Error; onRetry?(): void }): VNode | null {
  if (!error) return null;
  return (
    <div class="notice bad spread" role="alert">
      <p class="text">{inPageWords(error.message)}</p>
      {onRetry && <button onClick={onRetry}>Try again</button>}
    </div>
  );
}

export function Notes({ notes }: { notes: string[] }): VNode | null {
  if (notes.length === 0) return null;
  return (
    <ul class="notice plain">
      {notes.map((note) => (
        <li class="text">{inPageWords(note)}</li>
      ))}
    </ul>
  );
}

/** What is too wide scrolls by itself, from the keyboard too, so that the page never does. */
export function Scrolling({ name, children }: { name: string; children: ComponentChildren }): VNode {
  return (
    <div class="scrolls" role="group" aria-label={name} tabIndex={0}>
      {children}
    </div>
  );
}

/** Names with their values. With `isLive`, a screen reader tells of each change. */
export function Facts({ facts, kind = 'facts', isLive }: { facts: string[][]; kind?: string; isLive?: true }): VNode {
  return (
    <dl class={kind} aria-live={isLive && 'polite'}>
      {facts.map(([name, value]) => (
        <div key={name} aria-atomic={isLive}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Table({ kind, head, children }: { kind?: string; head: string[]; children: VNode[] }): VNode {
  return (
    <table class={kind}>
      <thead>
        <tr>
          {head.map((name) => (
            <th>{name}</th>
          ))}
        </tr>
      </thead>
      <tbody>{children}</tbody>
    </table>
  );
}

/** A user's text, with some spans marked and some in bold. They may overlap, and come in any order. */
export function MarkedText({ text, spans, strong = [] }: { text: string; spans: Span[]; strong?: Span[] }): VNode {
  const cuts = [...new Set([0, ...spans.flat(), ...strong.flat()])]
    .filter((cut) => cut < text.length)
    .sort((x, y) => x - y);
  const isIn = (some: Span[], place: number): boolean => some.some(([start, end]) => start <= place && place < end);
  return (
    <bdi class="text">
      {cuts.map((start, index) => {
        const words = text.slice(start, cuts[index + 1]);
        const part = isIn(strong, start) ? <b class="sought">{words}</b> : words;
        return isIn(spans, start) ? <mark>{part}</mark> : part;
      })}
    </bdi>
  );
}

/** For a button under which something else appears. The second click of a double click would act on that, unseen. */
export function onOneClick(act: () => void): (event: MouseEvent) => void {
  return ({ detail }) => {
    if (detail <= 1) act();
  };
}

/** A form's handler, which gets its fields and the button that sent it. */
export function onSubmitted(handle: (fields: FormData) => void): (event: SubmitEvent) => void {
  return (event) => {
    event.preventDefault();
    handle(new FormData(event.target as HTMLFormElement, event.submitter));
  };
}
