import type { ComponentChildren, VNode } from 'preact';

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
      <p class="text">{error.message}</p>
      {onRetry && <button onClick={onRetry}>Try again</button>}
    </div>
  );
}

export function Notes({ notes }: { notes: string[] }): VNode | null {
  if (notes.length === 0) return null;
  return (
    <ul class="notice plain">
      {notes.map((note) => (
        <li class="text">{note}</li>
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
