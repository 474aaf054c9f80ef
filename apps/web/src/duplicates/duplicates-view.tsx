import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { counted } from '@samesay/evaluation';
import type { PreviewTableResponse, TableOptions } from '@samesay/proto';
import { SamesayError } from '@samesay/system';
import { download, upload, type PartialRequest } from '../gateway/calls';
import { useTask } from '../gateway/tasks';
import type { Labels } from '../labels/use-labels';
import { Heading, Notes, Problem } from '../parts/elements';
import { JobProgress } from '../parts/job-status';
import type { Session } from '../shell/session';
import { FileDrop, OptionsForm, ReadingForm, type Choices } from './file-forms';
import { GroupList } from './group-list';
import { ResultCard } from './result-card';
import type { Dedupe, Found } from './use-dedupe';

/** A file whose options are being chosen. The result on the page stays until this one has its own. */
interface Draft {
  file: File;
  table: PartialRequest<TableOptions>;
  /** Once the server has read it. */
  preview?: PreviewTableResponse;
  /** Those of the job that it came from. */
  choices?: Choices;
}

function choicesOf({ job: { dedupe }, result }: Found): Choices {
  const { same = '', clean = false, fast = false } = dedupe?.options ?? {};
  return { columns: result.finder.compared, id: dedupe?.data?.id ?? '', same: same || 'meaning', clean, fast };
}

async function fileOf({ job, fileName }: Found, signal: AbortSignal): Promise<File> {
  const response = await download('getJobInput', { id: job.id }, signal).catch((error: SamesayError) => {
    if (error.kind !== 'not-found') throw error;
    throw new SamesayError('not-found', 'The server no longer has the file of this result. Choose the file again.');
  });
  return new File([await response.blob()], fileName);
}

export function DuplicatesView({
  session,
  dedupe,
  labels,
}: {
  session: Session;
  dedupe: Dedupe;
  labels: Labels;
}): VNode {
  const { model, info, registry } = session;
  const { run, found } = dedupe;
  const [draft, setDraft] = useState<Draft>();
  const reading = useTask();
  const top = useRef<HTMLElement>(null);
  useEffect(() => setDraft(undefined), [found?.job.id]);

  async function preview({ file, table: options, choices }: Draft, signal: AbortSignal): Promise<void> {
    const next = { file, table: { ...options, fileName: file.name }, choices };
    setDraft(next);
    run.forget();
    const read = await upload('previewTable', next.table, file, signal);
    if (!signal.aborted) setDraft({ ...next, preview: read });
  }
  const read = (next: Draft): void => reading.run((signal) => preview(next, signal));

  function changeOptions(of: Found): void {
    const table = of.job.dedupe?.data?.table ?? {};
    reading.run(async (signal) => preview({ file: await fileOf(of, signal), table, choices: choicesOf(of) }, signal));
    top.current?.focus();
  }

  function start({ file, table }: Draft, { columns, id, ...options }: Choices): void {
    dedupe.start({ options: { ...options, compare: { model } }, data: { table, columns, id } }, file);
    top.current?.focus();
  }

  const rows = draft?.preview?.rowCount;
  const chosen = draft && (rows === undefined ? draft.file.name : `${draft.file.name} · ${counted(rows, 'row')}`);
  // The form shows the columns that were chosen.
  const notes = draft?.preview?.notes.filter((note) => !note.includes('`column`')) ?? [];
  const problem = registry.error ?? labels.error;
  return (
    <>
      <Heading title="Find duplicates">Group the rows of a file that say the same, and keep one of each.</Heading>
      <Problem error={problem} onRetry={registry.reload} />
      <section ref={top} class="card stack" aria-label="File" tabIndex={-1} hidden={problem && !draft && !found}>
        <FileDrop chosen={chosen} isBrief={Boolean(found) || run.isBusy} onFile={(file) => read({ file, table: {} })} />
        {reading.isBusy && <p role="status">Reading the file…</p>}
        <Problem error={reading.error} />
        {draft && (
          <div class="stack" hidden={run.isBusy}>
            <Notes notes={notes} />
            {draft.preview && (
              <OptionsForm
                preview={draft.preview}
                earlier={draft.choices}
                onStart={(choices) => start(draft, choices)}
              />
            )}
            <ReadingForm
              key={draft.file}
              table={draft.table}
              isNeeded={[...notes, reading.error?.message].join().includes('`')}
              onChange={(table) => read({ file: draft.file, table })}
            />
            {found && (
              <button class="link text" onClick={() => (setDraft(undefined), reading.stop(), run.forget())}>
                Leave this, and go on with the result below
              </button>
            )}
          </div>
        )}
      </section>
      <JobProgress run={run} />
      {found && info && found.job.modelHash !== info.modelHash && !draft && (
        <div class="notice warn spread">
          <p>These groups were found by another model than the one in use.</p>
          <button onClick={() => changeOptions(found)}>Find them again</button>
        </div>
      )}
      {found && (
        <div key={found.job.id} class="stack">
          <ResultCard
            found={found}
            labels={labels}
            onThreshold={dedupe.setThreshold}
            onChangeOptions={() => changeOptions(found)}
          />
          <GroupList found={found} labels={labels} />
        </div>
      )}
    </>
  );
}
