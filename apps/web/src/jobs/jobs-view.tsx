import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { call } from '../gateway/calls';
import { isActive, type Job } from '../gateway/use-job';
import { useLoaded } from '../gateway/use-task';
import { Heading, Problem } from '../parts/notices';
import { linkTo } from '../shell/use-view';
import { JobCard } from './job-card';

const JOBS_A_STEP: number = 25;
const REFRESH_MS: Record<'active' | 'idle', number> = { active: 1000, idle: 5000 };

export function JobsView({ onOpen }: { onOpen(job: Job): void }): VNode {
  const [limit, setLimit] = useState(JOBS_A_STEP);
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
        <JobCard key={job.id} job={job} onOpen={() => onOpen(job)} onChange={reload} />
      ))}
      {jobs?.length === limit && (
        <button class="link" onClick={() => setLimit(limit + JOBS_A_STEP)}>
          Show earlier jobs
        </button>
      )}
    </>
  );
}
