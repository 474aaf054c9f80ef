import { useEffect, useMemo, useState } from 'preact/hooks';
import type { DedupeJob } from '@samesay/proto';
import { jobResult, linesOf } from '../gateway/calls';
import type { Given } from '../gateway/messages';
import { useJob, type Job, type JobRun } from '../gateway/use-job';
import type { Label } from '../review/labels';
import type { Session } from '../shell/session';
import { useStored } from '../shell/use-stored';
import { readResult, type DedupeResult } from './dedupe-result';
import { regroup, type Grouping } from './regroup';

/** Enough to take a job up again after a reload. */
interface Remembered {
  jobId: string;
  fileName: string;
  /** Where it was moved to. */
  threshold?: number;
}

export interface Found extends Required<Remembered> {
  result: DedupeResult;
  modelHash: string;
  grouping: Grouping;
}

export interface Dedupe {
  run: JobRun;
  found?: Found;
  start(job: Given<DedupeJob>, file: File): void;
  open(job: Job): void;
  close(): void;
  setThreshold(threshold: number): void;
}

/** The file being deduplicated, which Duplicates and Review share. */
export function useDedupe({ tenant, registry }: Session, labels: Label[]): Dedupe {
  // Each tab works on its own file. What is stored is only where the next one starts.
  const stored = useStored<Remembered | null>(tenant, 'dedupe', null);
  const [remembered, setRemembered] = useState(stored.value);
  const [loaded, setLoaded] = useState<Pick<Found, 'result' | 'modelHash'>>();
  const run = useJob(async ({ id, summaryJson, modelHash }, signal) => {
    const result = await readResult(JSON.parse(summaryJson), linesOf(await jobResult(id, signal)));
    if (!signal.aborted) setLoaded({ result, modelHash });
  });

  function remember(next: Remembered | null): void {
    setRemembered(next);
    stored.update(() => next);
  }

  function close(): void {
    run.forget();
    setLoaded(undefined);
    remember(null);
  }

  const hasJobs = registry.value !== undefined;
  useEffect(() => {
    if (hasJobs && remembered && !loaded && !run.isBusy) run.follow(remembered.jobId);
  }, [hasJobs]);
  useEffect(() => {
    // A job that failed, was cancelled or has expired is told of once, not at every visit.
    const gaveNothing = !run.isBusy && !loaded && (run.error?.kind === 'not-found' || run.job?.summaryJson === '');
    if (gaveNothing) remember(null);
  }, [run.isBusy, run.error]);

  const threshold = remembered?.threshold ?? loaded?.result.threshold ?? 1;
  const grouping = useMemo(() => loaded && regroup(loaded.result, threshold, labels), [loaded, threshold, labels]);
  return {
    run,
    found: remembered && loaded && grouping ? { ...remembered, ...loaded, threshold, grouping } : undefined,
    start(job, file) {
      close();
      const dedupe = { ...job, format: 'jsonl', withEvidence: true };
      run.start({ dedupe }, file, (jobId) => remember({ jobId, fileName: file.name }));
    },
    open({ id: jobId, fileName = `job-${jobId}` }) {
      if (jobId === remembered?.jobId && loaded) return;
      setLoaded(undefined);
      remember({ jobId, fileName });
      run.follow(jobId);
    },
    close,
    setThreshold: (moved) => remember(remembered && { ...remembered, threshold: moved }),
  };
}
