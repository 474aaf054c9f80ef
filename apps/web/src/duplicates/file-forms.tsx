// Choosing a file, its column and options, and how it is read.
import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { PreviewTableResponse, TableOptions } from '@samesay/proto';
import { INPUT_FORMATS } from '@samesay/tables';
import type { PartialRequest } from '../gateway/calls';
import { onSubmitted, Scrolling } from '../parts/elements';
import { OPTION_NAMES, SENSES } from '../parts/wording';
import { useWindowEvent } from '../shell/address';
import { sampleFile } from './sample-file';

interface FileDropProps {
  /** What stands here in place of the invitation, once there is a file. */
  chosen?: string;
  /** There is a result or a job below, which should have the room. */
  isBrief: boolean;
  onFile(file: File): void;
}

export function FileDrop({ chosen, isBrief, onFile }: FileDropProps): VNode {
  const isEmpty = !chosen && !isBrief;
  const [isOver, setIsOver] = useState(false);
  const input = useRef<HTMLInputElement>(null);
  const take = (files?: FileList | null): void => {
    if (files?.length) onFile(files[0]);
  };

  // A browser opens a file that misses the mark, in place of the page and its work.
  const ignore = (event: DragEvent): void => {
    if (event.dataTransfer?.types.includes('Files')) event.preventDefault();
  };
  useWindowEvent('dragover', ignore);
  useWindowEvent('drop', ignore);

  return (
    <div
      class={`drop ${isEmpty ? 'empty' : 'spread'} ${isOver ? 'over' : ''}`}
      onDragOver={() => setIsOver(true)}
      onDragLeave={() => setIsOver(false)}
      onDrop={({ dataTransfer }) => {
        setIsOver(false);
        take(dataTransfer?.files);
      }}
    >
      {chosen || isEmpty ? (
        <h2 class="text">{chosen ?? 'Drop a file here'}</h2>
      ) : (
        <p class="faint">Drop another file here</p>
      )}
      {isEmpty && <p class="faint">CSV, TSV, Excel, JSON, JSON Lines, Parquet or a text a line, gzipped or not</p>}
      <div class="row">
        <button class={isEmpty ? 'primary' : ''} onClick={() => input.current?.click()}>
          {isEmpty ? 'Choose a file' : 'Choose another file'}
        </button>
        {isEmpty && <button onClick={() => onFile(sampleFile())}>Try sample tickets</button>}
      </div>
      <input
        ref={input}
        type="file"
        hidden
        onChange={({ currentTarget }) => {
          take(currentTarget.files);
          // Or the same file, once mended, could not be chosen again.
          currentTarget.value = '';
        }}
      />
    </div>
  );
}

export interface Choices {
  columns: string[];
  /** Empty for the usual one, or else the row's number. */
  id: string;
  same: string;
  clean: boolean;
  fast: boolean;
}

interface OptionsFormProps {
  preview: PreviewTableResponse;
  earlier?: Choices;
  onStart(choices: Choices): void;
}

const SWITCHES: Record<string, [title: string, hint: string]> = {
  clean: ['Clean the texts first', 'Ignores HTML, greetings, signatures and quoted replies.'],
  fast: ['Fast', 'Compares numbers and ids, and reads only near copies. It can merge loose look-alikes.'],
};

function Choice({ words: [title, hint], children }: { words: string[]; children: VNode }): VNode {
  return (
    <label class="choice">
      {children}
      <span>
        {title} <small>{hint}</small>
      </span>
    </label>
  );
}

export function OptionsForm({ preview, earlier, onStart }: OptionsFormProps): VNode {
  const { columns, rows, textColumns, idColumn } = preview;
  const [chosen, setChosen] = useState(earlier?.columns ?? textColumns);
  const [pickedSense, setPickedSense] = useState(earlier?.same);
  const [id, setId] = useState(earlier?.id || idColumn);
  // Tickets come with a title and a body. Two people who report one problem never write the same ones.
  const areTickets = textColumns.length > 1;
  const same = pickedSense ?? (areTickets ? 'request' : 'meaning');
  const nested = [...new Set([...textColumns, ...(earlier?.columns ?? [])])].filter((name) => !columns.includes(name));
  const toggle = (name: string): void =>
    setChosen(
      [...new Set([...textColumns, ...nested, ...columns])].filter(
        (column) => chosen.includes(column) !== (column === name),
      ),
    );
  const start = (fields: FormData): void =>
    onStart({ columns: chosen, id, same, clean: fields.has('clean'), fast: fields.has('fast') });
  const shade = (column: string): string => (chosen.includes(column) ? 'chosen' : '');

  return (
    <form class="stack" onSubmit={onSubmitted(start)}>
      <fieldset>
        <legend>
          Which column holds the text? <small>Several are joined.</small>
        </legend>
        <Scrolling name="The first rows">
          <table class="preview">
            <thead>
              <tr>
                {columns.map((column) => (
                  <th key={column} class={shade(column)}>
                    <label class="inline">
                      <input type="checkbox" checked={chosen.includes(column)} onChange={() => toggle(column)} />
                      <bdi>{column}</bdi>
                    </label>
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {rows.map(({ cells }) => (
                <tr>
                  {cells.map((cell, column) => (
                    <td class={shade(columns[column])} dir="auto">
                      {cell}
                    </td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </Scrolling>
        {nested.map((path) => (
          <Choice key={path} words={[path, 'Nested within a column.']}>
            <input type="checkbox" checked={chosen.includes(path)} onChange={() => toggle(path)} />
          </Choice>
        ))}
      </fieldset>
      <div class="halves">
        <fieldset>
          <legend>What is a duplicate?</legend>
          {Object.entries(SENSES).map(([sense, words]) => (
            <Choice key={sense} words={words}>
              <input
                type="radio"
                name="same"
                value={sense}
                checked={sense === same}
                onChange={() => setPickedSense(sense)}
              />
            </Choice>
          ))}
          {!pickedSense && areTickets && <small>Chosen because the file has a title and a body, as tickets do.</small>}
        </fieldset>
        <fieldset>
          <legend>Options</legend>
          {Object.entries(SWITCHES).map(([name, words]) => (
            <Choice key={name} words={words}>
              <input type="checkbox" name={name} defaultChecked={earlier?.[name as 'clean' | 'fast']} />
            </Choice>
          ))}
          <label class="inline">
            {OPTION_NAMES.id}
            <select value={id} onChange={({ currentTarget }) => setId(currentTarget.value)}>
              {!idColumn && <option value="">none: number the rows</option>}
              {columns.map((column) => (
                <option key={column} value={column}>
                  {column}
                </option>
              ))}
            </select>
          </label>
        </fieldset>
      </div>
      <div class="row">
        <button class="primary" disabled={chosen.length === 0}>
          Find duplicates
        </button>
        {chosen.length === 0 && <span class="faint">Tick a column first.</span>}
      </div>
    </form>
  );
}

const TEXT_FIELDS = ['delimiter', 'encoding', 'sheet'] as const;

function optionsOf(fields: FormData): PartialRequest<TableOptions> {
  return {
    ...Object.fromEntries([...TEXT_FIELDS, 'inputFormat'].map((name) => [name, String(fields.get(name))])),
    headerRow: Number(fields.get('headerRow')),
    header: fields.has('noHeader') ? false : undefined,
  };
}

interface ReadingFormProps {
  table: PartialRequest<TableOptions>;
  /** A message speaks of one of its fields. */
  isNeeded: boolean;
  onChange(options: PartialRequest<TableOptions>): void;
}

/** Errors and notes name its fields. */
export function ReadingForm({ table, isNeeded, onChange }: ReadingFormProps): VNode {
  const [format, setFormat] = useState(table.inputFormat ?? '');
  return (
    <details open={isNeeded}>
      <summary>Not read as it should be?</summary>
      <form class="row reading" onSubmit={onSubmitted((fields) => onChange(optionsOf(fields)))}>
        <label class="field">
          {OPTION_NAMES.inputFormat}
          <select name="inputFormat" value={format} onChange={({ currentTarget }) => setFormat(currentTarget.value)}>
            <option value="">detect</option>
            {INPUT_FORMATS.map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        </label>
        {TEXT_FIELDS.map((name) => (
          <label key={name} class="field">
            {OPTION_NAMES[name]}
            <input name={name} defaultValue={table[name]} placeholder="detect" />
          </label>
        ))}
        <label class="field">
          {OPTION_NAMES.headerRow}
          <input
            name="headerRow"
            type="number"
            min={1}
            defaultValue={table.headerRow || undefined}
            placeholder="detect"
          />
        </label>
        <label class="inline">
          <input name="noHeader" type="checkbox" defaultChecked={table.header === false} /> {OPTION_NAMES.noHeader}
        </label>
        <button>Read again</button>
      </form>
    </details>
  );
}
