// Calls and jobs as state that a view can show.
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Job as JobMessage, JobHeader } from '@samesay/proto';
import { asSamesayError, SamesayError, type ErrorKind } from '@samesay/system';
import { call, upload, watchJob, enumWord, Unreachable, type PartialRequest, type Json } from './calls';

export interface Task {
  isBusy: boolean;
  error?: SamesayError;
  /** Stops any earlier work, so that a slow answer cannot replace a newer one. */
  run(work: (signal: AbortSignal) => Promise<unknown>): void;
  stop(): void;
}

export interface Loaded<Value> extends Pick<Task, 'isBusy' | 'error'> {
  value?: Value;
  reload(): void;
}

const RETRY_MS = 2000;

/** While the error is that the gateway does not answer, asks it again and again, and acts once it does. */
function useRecovery(error: Error | undefined, onAnswer: () => void): void {
  useEffect(() => {
    if (!(error instanceof Unreachable)) return undefined;
    const controller = new AbortController();
    const ask = (): Promise<unknown> =>
      call('gateway', 'info', {}, controller.signal).then(
        onAnswer,
        (thrown) => thrown instanceof Unreachable || onAnswer(),
      );
    const timer = setInterval(ask, RETRY_MS);
    return () => (clearInterval(timer), controller.abort());
  }, [error]);
}

/** One piece of work at a time, with its state. */
export function useTask(): Task {
  const [state, setState] = useState<Pick<Task, 'isBusy' | 'error'>>({ isBusy: false });
  const latest = useRef<AbortController>(undefined);
  useEffect(() => () => latest.current?.abort(), []);
  useRecovery(state.error, () => setState({ isBusy: false }));
  return {
    ...state,
    run(work) {
      latest.current?.abort();
      const { signal } = (latest.current = new AbortController());
      const end = (error?: SamesayError): void => {
        if (!signal.aborted) setState({ isBusy: false, error });
      };
      setState({ isBusy: true });
      work(signal).then(
        () => end(),
        (error: unknown) => end(asSamesayError(error)),
      );
    },
    stop() {
      latest.current?.abort();
      setState({ isBusy: false });
    },
  };
}

/** Loads again when an input changes. The last value or error stays until the next comes. */
export function useLoaded<Value>(load: (signal: AbortSignal) => Promise<Value>, inputs: unknown[]): Loaded<Value> {
  const { run, isBusy } = useTask();
  const [outcome, setOutcome] = useState<Pick<Loaded<Value>, 'value' | 'error'>>({});
  const [turn, setTurn] = useState(0);
  useEffect(() => {
    run(async (signal) => {
      const next = await load(signal).then(
        (value) => ({ value }),
        (error: unknown) => ({ error: asSamesayError(error) }),
      );
      if (!signal.aborted) setOutcome(next);
    });
  }, [turn, ...inputs]);
  const reload = (): void => setTurn((earlier) => earlier + 1);
  useRecovery(outcome.error, reload);
  return { ...outcome, isBusy, reload };
}

export type Job = Json<JobMessage>;

export interface JobRun extends Pick<Task, 'isBusy' | 'error'> {
  /** Absent during the upload. */
  job?: Job;
  /** Why the job cannot be watched or cancelled just now. It goes on all the same. */
  connectionProblem?: string;
  start(header: PartialRequest<Json<JobHeader>>, file: File, onQueued?: (id: string) => void): void;
  follow(id: string): void;
  cancel(): void;
  /** Stops watching. The job goes on. */
  forget(): void;
}

export const stateOf = ({ state }: Job): string => enumWord(state, 'JOB_STATE');
export const isActive = (job: Job): boolean => ['queued', 'running'].includes(stateOf(job));

/** Submits a job or takes one up, and watches it to its end. It is busy until `onSuccess` is done. */
export function useJob(onSuccess: (job: Job, signal: AbortSignal) => Promise<void>): JobRun {
  const { run, stop, isBusy, error } = useTask();
  const [{ job, connectionProblem }, setSeen] = useState<Pick<JobRun, 'job' | 'connectionProblem'>>({});
  const setConnectionProblem = ({ message }: Error): void =>
    setSeen((seen) => ({ ...seen, connectionProblem: message }));

  async function watchToEnd(id: string, signal: AbortSignal): Promise<Job> {
    for (;;) {
      try {
        for await (const { job: latest } of watchJob(id, signal)) {
          setSeen({ job: latest });
          if (latest && !isActive(latest)) return latest;
        }
      } catch (thrown) {
        const failure = asSamesayError(thrown);
        if (signal.aborted || !['unavailable', 'overloaded'].includes(failure.kind)) throw failure;
        setConnectionProblem(failure);
      }
      await new Promise((resume) => setTimeout(resume, RETRY_MS));
    }
  }

  function begin(obtainId: (signal: AbortSignal) => Promise<string>): void {
    setSeen({});
    run(async (signal) => {
      const ended = await watchToEnd(await obtainId(signal), signal);
      const { failure } = ended;
      if (stateOf(ended) === 'succeeded') await onSuccess(ended, signal);
      else if (failure) throw new SamesayError(enumWord(failure.kind, 'ERROR_KIND') as ErrorKind, failure.message);
    });
  }

  return {
    job,
    connectionProblem,
    isBusy,
    error,
    start: (header, file, onQueued) =>
      begin(async (signal) => {
        const { id } = (await upload('submitJob', header, file, signal)).job as Job;
        onQueued?.(id);
        return id;
      }),
    follow: (id) => begin(async () => id),
    cancel() {
      if (job && isActive(job)) call('job', 'cancelJob', { id: job.id }).catch(setConnectionProblem);
      else stop();
    },
    forget() {
      stop();
      setSeen({});
    },
  };
}
