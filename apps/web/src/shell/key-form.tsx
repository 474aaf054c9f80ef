import type { VNode } from 'preact';
import { onSubmitted } from '../parts/forms';

export function KeyForm({ onKey }: { onKey(key: string): void }): VNode {
  return (
    <form class="card stack" onSubmit={onSubmitted((fields) => onKey(String(fields.get('key')).trim()))}>
      <label class="field">
        API key
        <input name="key" type="password" required pattern="\s*[!-~]+\s*" autocomplete="off" autofocus />
      </label>
      <p class="faint">
        Whoever runs the gateway makes keys with <code>samesay keys</code>. Yours is kept until this tab closes.
      </p>
      <div>
        <button class="primary">Connect</button>
      </div>
    </form>
  );
}
