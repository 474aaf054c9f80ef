// What the views share: the tenant, the models, and the one in use.
import { useEffect } from 'preact/hooks';
import type { InfoResponse, ListModelsResponse } from '@samesay/proto';
import { call, type Json } from '../gateway/calls';
import { useLoaded, type Loaded } from '../gateway/tasks';
import { useStored } from './storage';

export type Info = Json<InfoResponse>;

export interface Session {
  tenant: string;
  defaultModel: string;
  /** The presets and the server's own models. */
  modelNames: string[];
  /** A name or a hash. Empty is the gateway's default. */
  model: string;
  chooseModel(model: string): void;
  /** Of that model. */
  info?: Info;
  /** Why that model cannot be used just now. */
  modelError?: Error;
  /** It fails on a gateway that has no jobs. */
  registry: Loaded<Json<ListModelsResponse>>;
}

/** So that a colleague's changes show. */
const REGISTRY_MS = 10_000;

export const shortName = (model: string): string => (/^[\da-f]{64}$/.test(model) ? model.slice(0, 12) : model);

export function useSession({ tenant = 'default', model: defaultModel, modelNames }: Info): Session {
  const { value: model, update } = useStored(tenant, 'model', '');
  const registry = useLoaded((signal) => call('model', 'listModels', {}, signal), []);
  const info = useLoaded(
    (signal) => call('gateway', 'info', { model }, signal),
    [model, JSON.stringify(registry.value)],
  );
  const isGone = info.error?.kind === 'not-found' && model !== '';
  useEffect(() => {
    if (isGone) update(() => '');
  }, [info.error]);
  useEffect(() => {
    const timer = setInterval(() => document.hidden || registry.reload(), REGISTRY_MS);
    return () => clearInterval(timer);
  }, []);
  const chooseModel = (chosen: string): void => update(() => chosen);
  const modelError = isGone || model === '' ? undefined : info.error;
  return { tenant, defaultModel, modelNames, model, chooseModel, info: info.value, modelError, registry };
}
