import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { MatchingOptions, PreviewTableResponse, TableOptions } from '@samesay/proto';
import { upload } from '../gateway/calls';
import type { Given } from '../gateway/messages';
import { useTask } from '../gateway/use-task';
import { counted } from '../parts/figures';
import { JobProgress } from '../parts/job-progress';
import { Heading, Notes, Problem } from '../parts/notices';
import type { Session } from '../shell/session';
import { FileDrop } from './file-drop';
import { GroupList } from './group-list';
import { OptionsForm } from './options-form';
import { ReadingForm } from './reading-form';
import { ResultCard } from './result-card';
import type { Dedupe } from './use-dedupe';

interface Source {
  file: File;
  table: Given<TableOptions>;
  /** Once the server has read it. */
  preview?: PreviewTableResponse;
}

export function DuplicatesView({ session, dedupe }: { session: Session; dedupe: Dedupe }): VNode {
  const { model, info, registry } = session;
  const { run, found } = dedupe;
  const [source, setSource] = useState<Source>();
  const reading = useTask();
  const settings = useRef<HTMLDetailsElement>(null);

  function read(file: File, options: Given<TableOptions>): void {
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

  function start(columns: string[], options: Given<MatchingOptions>): void {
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
