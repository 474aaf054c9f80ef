import type { VNode } from 'preact';
import { useMemo, useRef, useState } from 'preact/hooks';
import { count, counted } from '@samesay/evaluation';
import type { MatchingOptions, PreviewTableResponse, TableOptions } from '@samesay/proto';
import { cellText, LINE_FORMATS, type LineFormat } from '@samesay/tables';
import { upload, type PartialRequest } from '../gateway/calls';
import { useTask } from '../gateway/tasks';
import { Facts, Heading, Notes, Problem } from '../parts/elements';
import { saveFile } from '../parts/files';
import { JobProgress } from '../parts/job-status';
import { FLAGS } from '../parts/wording';
import { linkTo, type Session } from '../shell/session';
import { FileDrop, OptionsForm, ReadingForm } from './file-forms';
import { GroupList } from './group-list';
import { resultFile, type DedupeResult } from './result';
import type { Dedupe, DedupeState } from './use-dedupe';

interface Source {
  file: File;
  table: PartialRequest<TableOptions>;
  /** Once the server has read it. */
  preview?: PreviewTableResponse;
}

export function DuplicatesView({ session, dedupe }: { session: Session; dedupe: Dedupe }): VNode {
  const { model, info, registry } = session;
  const { run, found } = dedupe;
  const [source, setSource] = useState<Source>();
  const reading = useTask();
  const settings = useRef<HTMLDetailsElement>(null);

  function read(file: File, options: PartialRequest<TableOptions>): void {
    const table = { ...options, fileName: file.name };
    dedupe.close();
    setSource({ file, table });
    reading.run(async (signal) =>
      setSource({ file, table, preview: await upload('previewTable', table, file, signal) }),
    );
  }

  // A result that came from Jobs, or from before a reload, has no file behind it.
  const current = found && found.fileName !== source?.file.name ? undefined : source;
  const preview = current?.preview;
  const rows = found?.result.rows ?? preview?.rowCount;
  const name = found?.fileName ?? current?.file.name;

  function start(columns: string[], options: PartialRequest<MatchingOptions>): void {
    const { file, table } = current as Source;
    dedupe.start({ options: { ...options, compare: { model } }, data: { table, columns } }, file);
    settings.current?.querySelector('summary')?.focus();
  }

  return (
    <>
      <Heading title="Find duplicates">Group the rows of a file that say the same, and keep one of each.</Heading>
      <Problem error={registry.error} onRetry={registry.reload} />
      {(!registry.error || name) && (
        <section class="card stack" aria-label="File">
          <FileDrop
            chosen={name && (rows === undefined ? name : `${name} · ${counted(rows, 'row')}`)}
            onFile={(file) => read(file, {})}
          />
          {reading.isBusy && <p role="status">Reading the file…</p>}
          {current && (
            <details ref={settings} class={found || run.isBusy ? '' : 'bare'} open={!found && !run.isBusy}>
              <summary>Column and options</summary>
              <div class="stack">
                <Problem error={reading.error} />
                <Notes notes={preview?.notes ?? []} />
                {preview && <OptionsForm preview={preview} onStart={start} />}
                <ReadingForm key={current.file} onChange={(options) => read(current.file, options)} />
              </div>
            </details>
          )}
        </section>
      )}
      <JobProgress run={run} />
      {found && info && found.modelHash !== info.modelHash && (
        <div class="notice warn spread">
          <p>
            These groups were found by another model than the one in use.
            {!preview && ' Choose the file to start again.'}
          </p>
          {preview && (
            <button onClick={() => settings.current?.querySelector('form')?.requestSubmit()}>Find them again</button>
          )}
        </div>
      )}
      {found && <ResultCard found={found} onThreshold={dedupe.setThreshold} />}
      {found && <GroupList key={found.jobId} found={found} />}
    </>
  );
}

const ERRORS_SHOWN = 20;

function RowErrors({ result: { table, errors } }: { result: DedupeResult }): VNode {
  const failed = useMemo(() => table.filter(({ error }) => error).slice(0, ERRORS_SHOWN), [table]);
  return (
    <details class="notice warn">
      <summary>{counted(errors, 'row')} could not be compared, and will be kept</summary>
      <ul class="plain">
        {failed.map(({ id, error }) => (
          <li class="text">
            <bdi>{cellText(id)}</bdi>: {error}
          </li>
        ))}
        {errors > failed.length && <li>The download's error column has the rest.</li>}
      </ul>
    </details>
  );
}

function ResultCard({ found, onThreshold }: { found: DedupeState; onThreshold(threshold: number): void }): VNode {
  const { result, grouping, threshold, fileName } = found;
  const format = useRef<HTMLSelectElement>(null);
  const save = (keptOnly: boolean): void =>
    saveFile(resultFile(result, grouping, { fileName, format: format.current?.value as LineFormat, keptOnly }));
  const totals = {
    Rows: result.rows,
    Groups: grouping.groups.length,
    Duplicates: grouping.duplicates,
    Kept: result.rows - grouping.duplicates,
  };
  return (
    <section class="card stack" aria-label="Result">
      <Facts kind="totals" isLive facts={Object.entries(totals).map(([name, total]) => [name, count(total)])} />
      <div>
        <p class="spread">
          <span>
            <label for="threshold">Threshold</label> <b>{threshold.toFixed(2)}</b>{' '}
            <small>
              the least {result.fast ? 'cosine' : 'probability'} of the same {result.sense}
            </small>
          </span>
          {grouping.decisions > 0 && (
            <span class="chip">{counted(grouping.decisions, 'decision')} of yours applied</span>
          )}
        </p>
        <input
          id="threshold"
          type="range"
          min={Math.ceil(100 * result.evidence.lowestThreshold) / 100}
          max={1}
          step={0.01}
          value={threshold}
          onInput={({ currentTarget }) => onThreshold(currentTarget.valueAsNumber)}
        />
        <small class="spread ends">
          <span>More duplicates</span>
          <button class="link" hidden={threshold === result.threshold} onClick={() => onThreshold(result.threshold)}>
            Back to {result.threshold.toFixed(2)}
          </button>
          <span>Surer ones</span>
        </small>
      </div>
      <Notes
        notes={Object.entries(result.flags).map(([flag, pairs]) => `${counted(pairs, 'pair')}: ${FLAGS[flag] ?? flag}`)}
      />
      {result.notEnglish && <p class="notice warn">{FLAGS['not-english']}</p>}
      {result.errors > 0 && <RowErrors result={result} />}
      <div class="spread">
        <div class="row">
          <button class="primary" onClick={() => save(true)}>
            Download kept rows
          </button>
          <button onClick={() => save(false)}>Download all rows</button>
          <select ref={format} aria-label="Format">
            {LINE_FORMATS.map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        </div>
        <a href={linkTo('Review')}>Review the least certain pairs</a>
      </div>
    </section>
  );
}
