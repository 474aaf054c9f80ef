import type { VNode } from 'preact';
import { call } from '../gateway/calls';
import { useTask } from '../gateway/use-task';
import { onSubmitted } from '../parts/forms';
import { Problem } from '../parts/notices';

/** No call lists a gateway's presets and folders, so they are asked for by name. */
export function OtherModel({ onChoose }: { onChoose(model: string): void }): VNode {
  const { run, isBusy, error } = useTask();
  const choose = (model: string): void =>
    run((signal) => call('gateway', 'info', { model }, signal).then(() => onChoose(model)));
  return (
    <li class="stack">
      <form class="spread" onSubmit={onSubmitted((fields) => choose(String(fields.get('model')).trim()))}>
        <label for="other-model">
          <b>Another</b>{' '}
          <small>
            a preset, or one given to <code>serve --model</code>
          </small>
        </label>
        <span class="row">
          <input id="other-model" name="model" required size={12} spellcheck={false} placeholder="multilingual" />
          <button>{isBusy ? 'Loading…' : 'Load'}</button>
        </span>
      </form>
      <Problem error={error} />
    </li>
  );
}
