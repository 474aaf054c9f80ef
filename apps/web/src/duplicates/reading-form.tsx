import type { VNode } from 'preact';
import type { TableOptions } from '@samesay/proto';
import { INPUT_FORMATS } from '@samesay/tables';
import type { Given } from '../gateway/messages';
import { onSubmitted } from '../parts/forms';

const TEXT_FIELDS = ['delimiter', 'encoding', 'sheet'] as const;

function optionsOf(fields: FormData): Given<TableOptions> {
  return {
    ...Object.fromEntries([...TEXT_FIELDS, 'inputFormat'].map((name) => [name, String(fields.get(name))])),
    headerRow: Number(fields.get('headerRow')),
    header: fields.has('noHeader') ? false : undefined,
  };
}

/** Its fields are named as on the command line, since the reader's errors and notes name them so. */
export function ReadingForm({ onChange }: { onChange(options: Given<TableOptions>): void }): VNode {
  return (
    <details>
      <summary>Not read as it should be?</summary>
      <form class="row reading" onSubmit={onSubmitted((fields) => onChange(optionsOf(fields)))}>
        <label class="field">
          --input-format
          <select name="inputFormat">
            <option value="">detect</option>
            {INPUT_FORMATS.map((format) => (
              <option key={format}>{format}</option>
            ))}
          </select>
        </label>
        {TEXT_FIELDS.map((name) => (
          <label key={name} class="field">
            --{name}
            <input name={name} placeholder="detect" />
          </label>
        ))}
        <label class="field">
          --header-row
          <input name="headerRow" type="number" min={1} placeholder="detect" />
        </label>
        <label class="inline">
          <input name="noHeader" type="checkbox" /> --no-header
        </label>
        <button>Read again</button>
      </form>
    </details>
  );
}
