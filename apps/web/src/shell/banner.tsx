import type { ComponentChildren, VNode } from 'preact';

export function Banner({ children }: { children?: ComponentChildren }): VNode {
  return (
    <header class="banner">
      <span class="brand">
        <img src="icon.svg" alt="" width={26} height={26} />
        samesay
      </span>
      {children}
    </header>
  );
}
