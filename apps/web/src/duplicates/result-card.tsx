import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { EvidenceRow } from '@samesay/dedupe';
import { count, counted } from '@samesay/evaluation';
import { cellText, OUTPUT_FORMATS } from '@samesay/tables';
import { download } from '../gateway/calls';
import { useTask } from '../gateway/tasks';
import type { Labels } from '../labels/use-labels';
import { Facts, Notes, Problem } from '../parts/elements';
import { saveFile } from '../parts/files';
import { FLAGS, SENSES } from '../parts/wording';
import { linkTo } from '../shell/address';
import { linkToResult, type Found } from './use-dedupe';

const ERRORS_SHOWN = 20;

function RowErrors({ rows, errors }: { rows: EvidenceRow[]; errors: number }): VNode {
  const failed = useMemo(() => rows.filter(({ error }) => error).slice(0, ERRORS_SHOWN), [rows]);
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

/** The server writes them, so that everyone gets the same file, in any format. */
function Downloads({ found: { job, report, threshold, fileName }, labels }: { found: Found; labels: Labels }): VNode {
  const own = OUTPUT_FORMATS.find((name) => name === report.evidence?.format) ?? 'csv';
  const [format, setFormat] = useState<string>(own);
  const { run, isBusy, error } = useTask();
  const save = (rows: string, ending: string) => (): void =>
    run(async (signal) => {
      await labels.saved();
      const contents = await (await download('exportGroups', { id: job.id, threshold, rows, format }, signal)).blob();
      const name = `${fileName.replace(/\.[^.]*(\.gz)?$/i, '')}-${ending}.${format}`;
      saveFile(new File([contents], name, { type: contents.type }));
    });
  return (
    <>
      <div class="row">
        <button class="primary" onClick={save('kept', 'kept')}>
          Download kept rows
        </button>
        <button onClick={save('removed', 'removed')}>Download removed rows</button>
        <button onClick={save('all', 'grouped')}>Download all rows</button>
        <select aria-label="Format" value={format} onChange={({ currentTarget }) => setFormat(currentTarget.value)}>
          {OUTPUT_FORMATS.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
        <span class="faint" role="status">
          {isBusy && 'Writing the file…'}
        </span>
      </div>
      <Problem error={error} />
    </>
  );
}

function ShareLink({ found: { job, threshold } }: { found: Found }): VNode {
  const [shown, setShown] = useState<{ link: string; isCopied: boolean }>();
  const link = new URL(linkToResult({ jobId: job.id, threshold }), location.href).href;
  async function copy(): Promise<void> {
    setShown({ link, isCopied: false });
    // A page that is not served over HTTPS or from this machine has no clipboard.
    await navigator.clipboard?.writeText(link).then(
      () => setShown({ link, isCopied: true }),
      () => undefined,
    );
  }
  return (
    <span class="row">
      {shown?.link === link && (
        <input
          readOnly
          aria-label="Link to this result"
          value={link}
          onFocus={({ currentTarget }) => currentTarget.select()}
        />
      )}
      <button onClick={() => void copy()}>{shown?.link === link && shown.isCopied ? 'Copied' : 'Copy link'}</button>
    </span>
  );
}

interface Props {
  found: Found;
  labels: Labels;
  onThreshold(threshold: number): void;
  onChangeOptions(): void;
}

export function ResultCard({ found, labels, onThreshold, onChangeOptions }: Props): VNode {
  const { report, result, groups, duplicates, decided, threshold, fileName } = found;
  const totals = { Rows: report.rows, Groups: groups.length, Duplicates: duplicates, Kept: report.rows - duplicates };
  const [sense, meaning] = SENSES[report.sense];
  return (
    <section class="card stack" aria-label="Result">
      <div class="stack tight">
        <div class="spread">
          <h2 class="text">{fileName}</h2>
          <span class="row">
            <button onClick={onChangeOptions}>Change options</button>
            <ShareLink found={found} />
          </span>
        </div>
        <p class="faint text">
          <b>{sense}</b> in {result.finder.compared.join(' and ')}. {meaning}
        </p>
      </div>
      <Facts kind="totals" isLive facts={Object.entries(totals).map(([name, total]) => [name, count(total)])} />
      <div>
        <p class="spread">
          <span>
            <label for="threshold">Threshold</label> <b>{threshold.toFixed(2)}</b>{' '}
            <small>the least {report.fast ? 'likeness' : 'score'} of a duplicate</small>
          </span>
          <span class="row">
            {decided.length > 0 && <span class="chip">{counted(decided.length, 'decision')} applied</span>}
            <a href={linkTo('Review')}>Review pairs</a>
          </span>
        </p>
        <input
          id="threshold"
          type="range"
          min={Math.ceil(100 * (report.evidence?.lowestThreshold ?? 1)) / 100}
          max={1}
          step={0.01}
          value={threshold}
          onInput={({ currentTarget }) => onThreshold(currentTarget.valueAsNumber)}
        />
        <small class="spread ends">
          <span>More duplicates</span>
          <button class="link" hidden={threshold === report.threshold} onClick={() => onThreshold(report.threshold)}>
            Back to {report.threshold.toFixed(2)}
          </button>
          <span>Surer ones</span>
        </small>
      </div>
      <Notes
        notes={Object.entries(report.flags).map(([flag, pairs]) => `${counted(pairs, 'pair')}: ${FLAGS[flag] ?? flag}`)}
      />
      {report.notEnglish && <p class="notice warn">{FLAGS['not-english']}</p>}
      {report.errors > 0 && <RowErrors rows={result.rows} errors={report.errors} />}
      <Downloads found={found} labels={labels} />
    </section>
  );
}
