import { availableParallelism } from 'node:os';
import { SamesayError, setting } from '@samesay/system';
import { type Precision } from './onnx/linear';
import { type Device } from './onnx/runtime';
import { SessionPool } from './onnx/session-pool';

export interface EncoderSettings {
  /** Absent takes each model's own. */
  precision?: Precision;
  device: Device;
  workers: number;
  maxModels: number;
  vectorCacheBytes: number;
}

// Six graphs, two of which may also be open for runs on several cores.
const SESSIONS_PER_MODEL: number = 8;

/** `chosen` overrides the environment. */
export function readEncoderSettings(chosen: { precision?: Precision; device?: Device } = {}): EncoderSettings {
  const device = chosen.device ?? setting('SAMESAY_DEVICE');
  const precision = chosen.precision ?? setting('SAMESAY_PRECISION');
  if (device === 'cuda' && precision === 'int8') {
    throw new SamesayError(
      'invalid-input',
      'The int8 path runs on a CPU only. With `device` cuda, use `precision` fp32.',
    );
  }
  return {
    device,
    precision: device === 'cuda' ? 'fp32' : precision === 'auto' ? undefined : precision,
    workers: setting('SAMESAY_WORKERS') ?? (device === 'cuda' ? 2 : availableParallelism()),
    maxModels: setting('SAMESAY_MAX_MODELS'),
    vectorCacheBytes: setting('SAMESAY_VECTOR_CACHE_BYTES'),
  };
}

export function createSessionPool({ device, workers, maxModels }: EncoderSettings): SessionPool {
  return new SessionPool(device, workers, maxModels * SESSIONS_PER_MODEL);
}
