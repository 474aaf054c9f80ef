import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { count } from '@samesay/evaluation';
import type { ModelReport } from '@samesay/training';
import { linkToResult } from '../duplicates/use-dedupe';
import { call, download } from '../gateway/calls';
import { isActive, stateOf, useLoaded, useTask, type Job } from '../gateway/tasks';
import { Facts, Heading, Notes, Problem } from '../parts/elements';
import { saveFile } from '../parts/files';
import { ProgressBar, ScoreTable } from '../parts/job-status';
import { inPageWords } from '../parts/wording';
import { linkTo } from '../shell/address';
import { shortName } from '../shell/session';

const JOBS_PER_PAGE = 25;
const REFRESH_MS: Record<'active' | 'idle', number> = { active: 1000, idle: 5000 };

export function JobsView(): VNode {
  const [limit, setLimit] = useState(JOBS_PER_PAGE);
  const { value, error, isBusy, reload } = useLoaded((signal) => call('job', 'listJobs', { limit }, signal), [limit]);
  const jobs = value?.jobs;
  useEffect(() => {
    if (isBusy) return undefined;
    const timer = setTimeout(reload, REFRESH_MS[jobs?.some(isActive) ? 'active' : 'idle']);
    return () => clearTimeout(timer);
  }, [isBusy, value, error]);

  return (
    <>
      <Heading title="Jobs">Long work, from this page, the command line or the API. It goes on if you leave.</Heading>
      <Problem error={error} onRetry={reload} />
      {jobs?.length === 0 && (
        <p class="card">
          There are no jobs yet. Start one under <a href={linkTo('Duplicates')}>Duplicates</a>.
        </p>
      )}
      {jobs?.map((job) => (
        <JobCard key={job.id} job={job} onChange={reload} />
      ))}
      {jobs?.length === limit && (
        <button class="link" onClick={() => setLimit(limit + JOBS_PER_PAGE)}>
          Show earlier jobs
        </button>
      )}
    </>
  );
}

/** Its fields depend on the job's kind. */
type Summary = Record<string, unknown> & { notes?: string[] };

const TONES: Record<string, string> = { succeeded: 'good', failed: 'bad', running: 'marked' };
const SNIFFED_BYTES = 4096;
const STARTS: [RegExp, string][] = [
  [/^PK\p{Cc}/u, 'xlsx'],
  [/^PAR1\p{Cc}/u, 'parquet'],
  [/^\[\]?$/, 'json'],
  [/^\{"/, 'jsonl'],
  [/\t/, 'tsv'],
];

const isModelReport = (summary: object): summary is ModelReport => 'before' in summary && 'after' in summary;

/** A job does not tell its result's format, but the first line does. */
async function saveResult({ id, kind }: Job, signal: AbortSignal): Promise<void> {
  const contents = await (await download('getJobResult', { id }, signal)).blob();
  const [first] = (await contents.slice(0, SNIFFED_BYTES).text()).split('\n');
  const [, format] = STARTS.find(([start]) => start.test(first)) ?? [undefined, 'csv'];
  saveFile(new File([contents], `${kind}-${id}.${format}`, { type: contents.type }));
}

function factsOf(summary: Summary): [string, string][] {
  return Object.entries(summary)
    .filter(([, value]) => typeof value !== 'object')
    .map(([name, value]) => [
      name.replace(/[A-Z]/g, ' $&').toLowerCase(),
      typeof value === 'number' ? count(value) : value === true ? 'yes' : value === false ? 'no' : String(value),
    ]);
}

function JobCard({ job, onChange }: { job: Job; onChange(): void }): VNode {
  const { run, error } = useTask();
  const { id, kind, fileName, createTime = '', failure, modelHash, summaryJson } = job;
  const summary: Summary | undefined = summaryJson ? JSON.parse(summaryJson) : undefined;
  // A model goes to the registry, and the preview of a sample writes nothing.
  const hasFile = summary && !isModelReport(summary) && !('whole' in summary);
  const cancel = (): void => run((signal) => call('job', 'cancelJob', { id }, signal).then(onChange));
  return (
    <article class="card stack" aria-label={`Job ${id}`}>
      <div class="spread">
        <div class="row">
          <h2 class="text">
            {kind} <bdi class="faint">{fileName}</bdi>
          </h2>
          <span class={`chip ${TONES[stateOf(job)] ?? ''}`}>{stateOf(job)}</span>
          <small>
            <time dateTime={createTime}>{new Date(createTime).toLocaleString()}</time> · <code>{id}</code>
          </small>
        </div>
        <div class="row">
          {isActive(job) && <button onClick={cancel}>Cancel</button>}
          {kind === 'dedupe' && summary && 'evidence' in summary ? (
            <a class="button" href={linkToResult({ jobId: id })}>
              Open groups
            </a>
          ) : (
            hasFile && <button onClick={() => run((signal) => saveResult(job, signal))}>Download result</button>
          )}
        </div>
      </div>
      {isActive(job) && <ProgressBar job={job} />}
      {failure && <p class="notice bad text">{inPageWords(failure.message)}</p>}
      <Problem error={error} />
      {summary && (
        <details>
          <summary>Summary</summary>
          <div class="stack">
            {isModelReport(summary) ? <ScoreTable report={summary} /> : <Facts facts={factsOf(summary)} />}
            {modelHash && <p class="faint">Model {shortName(modelHash)}</p>}
            <Notes notes={summary.notes ?? []} />
          </div>
        </details>
      )}
    </article>
  );
}
