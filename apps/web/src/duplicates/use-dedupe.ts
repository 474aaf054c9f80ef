import { useEffect, useMemo, useState } from 'preact/hooks';
import {
  groupsAt,
  locate,
  readResult,
  type DedupeReport,
  type DedupeResult,
  type Member,
  type RowDecision,
} from '@samesay/dedupe';
import type { DedupeJob } from '@samesay/proto';
import { SamesayError } from '@samesay/system';
import { download, linesOf, type PartialRequest } from '../gateway/calls';
import { useJob, type Job, type JobRun } from '../gateway/tasks';
import type { Label, Labels } from '../labels/use-labels';
import { linkTo, queryInAddress, useWindowEvent } from '../shell/address';
import type { Session } from '../shell/session';
import { useStored } from '../shell/storage';

/** Enough to take a job up again, after a reload or from a link. */
interface SavedJob {
  jobId: string;
  /** Where it was moved to. */
  threshold?: number;
}

interface LoadedJob {
  job: Job;
  report: DedupeReport;
  result: DedupeResult;
  threshold: number;
}

export interface Found extends LoadedJob {
  fileName: string;
  /** The labels that are about two of its rows. */
  decided: RowDecision<Label>[];
  groups: Member[][];
  duplicates: number;
}

export interface Dedupe {
  run: JobRun;
  /** It stays until another job has succeeded. */
  found?: Found;
  start(job: PartialRequest<DedupeJob>, file: File): void;
  setThreshold(threshold: number): void;
}

export function linkToResult({ jobId, threshold }: SavedJob, view: string = linkTo('Duplicates')): string {
  return `${view}?${new URLSearchParams({ job: jobId, ...(threshold !== undefined && { threshold: `${threshold}` }) })}`;
}

function jobInAddress(): SavedJob | undefined {
  const [jobId, threshold] = ['job', 'threshold'].map((name) => queryInAddress().get(name));
  return jobId ? { jobId, threshold: Number(threshold) || undefined } : undefined;
}

function withinReach({ evidence, threshold: own }: DedupeReport, threshold: number = own): number {
  return Math.min(Math.max(threshold, evidence?.lowestThreshold ?? own), 1);
}

/** The file being deduplicated, which Duplicates and Review share. */
export function useDedupe({ tenant, registry }: Session, labels: Labels): Dedupe {
  // Each tab works on its own file. What is stored is only where the next one starts.
  const stored = useStored<SavedJob | null>(tenant, 'dedupe', null);
  const [awaited, setAwaited] = useState(jobInAddress() ?? stored.value ?? undefined);
  const [loaded, setLoaded] = useState<LoadedJob>();
  const run = useJob(async (job, signal) => {
    const report: DedupeReport = JSON.parse(job.summaryJson);
    if (!report.evidence) throw new SamesayError('invalid-input', 'That job has no groups to show. See it under Jobs.');
    const lines = linesOf(await download('getJobResult', { id: job.id }, signal));
    const result = await readResult(report, job.dedupe?.data?.columns ?? [], lines);
    if (signal.aborted) return;
    setAwaited((saved) => {
      setLoaded({ job, report, result, threshold: withinReach(report, saved?.threshold) });
      return undefined;
    });
  });
  const setThreshold = (moved?: number): void =>
    setLoaded((shown) => shown && { ...shown, threshold: withinReach(shown.report, moved) });

  const hasJobs = registry.value !== undefined;
  useEffect(() => {
    if (hasJobs && awaited && !run.isBusy) run.follow(awaited.jobId);
  }, [hasJobs]);
  useWindowEvent('hashchange', () => {
    const linked = jobInAddress();
    if (linked?.jobId === loaded?.job.id) {
      if (linked?.threshold) setThreshold(linked.threshold);
    } else if (linked && linked.jobId !== awaited?.jobId) {
      setAwaited(linked);
      run.follow(linked.jobId);
    }
  });
  useEffect(() => {
    // A job that failed, was cancelled or has expired is told of once, not at every visit.
    if (!run.isBusy && (run.job ?? run.error?.kind === 'not-found')) setAwaited(undefined);
  }, [run.isBusy, run.error]);

  const current = awaited ?? (loaded && { jobId: loaded.job.id, threshold: loaded.threshold });
  useEffect(() => stored.update(() => current ?? null), [current?.jobId, current?.threshold]);
  useEffect(() => {
    // Later, since browsers limit how often the address may change, and a slider is quick. By then the view may have.
    const timer = setTimeout(() => {
      const [view] = location.hash.split('?');
      if (view === linkTo('Duplicates') || view === linkTo('Review'))
        history.replaceState(null, '', current ? linkToResult(current, view) : view);
    }, 100);
    return () => clearTimeout(timer);
  }, [current?.jobId, current?.threshold, location.hash]);

  const decided = useMemo(() => loaded && locate(labels.all, loaded.result.finder), [loaded?.result, labels.all]);
  const found = useMemo((): Found | undefined => {
    // Groups without the decisions would be wrong ones.
    if (!loaded || !decided || !labels.isLoaded) return undefined;
    const groups = groupsAt(loaded.result, loaded.threshold, decided);
    const duplicates = groups.reduce((sum, { length }) => sum + length - 1, 0);
    return { ...loaded, fileName: loaded.job.fileName ?? `job-${loaded.job.id}`, decided, groups, duplicates };
  }, [loaded, decided, labels.isLoaded]);

  return {
    run,
    found,
    start: (job, file) =>
      run.start({ dedupe: { ...job, format: 'jsonl', withEvidence: true } }, file, (jobId) => setAwaited({ jobId })),
    setThreshold,
  };
}
