import type { BoundService } from './handlers';

export interface ServiceOptions {
  name: string;
  services: BoundService[];
  /** Loopback unless given. */
  host?: string;
  /** Any free port if 0 or absent. */
  port?: number;
  /** This service's default for SAMESAY_CONCURRENCY. */
  concurrency?: number;
  /** This service's default for SAMESAY_QUEUE_SIZE. */
  queueSize?: number;
  /** Any free port if 0. If absent, metrics are not served. */
  metricsPort?: number;
  /** Runs once, after the last call has ended. */
  onStop?: () => unknown;
}

export interface ServiceAddresses {
  address: string;
  metricsAddress?: string;
}

export interface RunningService extends ServiceAddresses {
  /** Reports NOT_SERVING, gives open calls SAMESAY_DRAIN_MS to end, then runs `onStop`. */
  stop(): Promise<void>;
}

export async function startService(options: ServiceOptions): Promise<RunningService> {
  const { serve } = await import('./server');
  return serve(options);
}
