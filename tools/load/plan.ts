// What the runner and the k6 script tell each other. Types only, since k6 is not Node.

/** A request, with "{n}" wherever each call must differ, and the parts that its answer must have. */
export interface Case {
  request: object;
  /** null stands for any value but an empty one. An array must have that length. */
  expected: unknown;
  /** A job's input. The request is then the job's header, and the answer is the ended job, with its `result` in base64. */
  data?: string;
  /** The method streams both ways. The answer is then its responses as one, with their lists joined. */
  isStream?: boolean;
}

export interface Plan {
  address: string;
  protoFolder: string;
  casesFile: string;
  summaryFile: string;
  method: string;
  /** The number of the first call, so that a run does not repeat the one before. */
  offset: number;
  callers: number;
  seconds: number;
  /** Calls begin at this rate, whether or not the earlier ones have ended. Otherwise each caller waits for its answer. */
  callsPerSecond?: number;
  /** Ends the run after this many. */
  calls?: number;
  /** The 95th percentile of answered calls must be under this. */
  p95LimitMs?: number;
}

export interface Summary {
  seconds: number;
  answered: number;
  /** Refused with RESOURCE_EXHAUSTED. */
  shed: number;
  /** Ended with any other status. */
  failed: number;
  wrong: number;
  /** Calls that k6 had no free caller for. */
  notSent: number;
  medianMs: number;
  p95Ms: number;
  brokenThresholds: string[];
}
