import { useEffect } from 'preact/hooks';
import type { InfoResponse, ListModelsResponse } from '@samesay/proto';
import { call } from '../gateway/calls';
import type { Json } from '../gateway/messages';
import { useLoaded, type Loaded } from '../gateway/use-task';
import { useStored } from './use-stored';

export type Info = Json<InfoResponse>;

/** What every view shares. */
export interface Session {
  tenant: string;
  defaultModel: string;
  /** An alias or a hash. Empty is the gateway's default. */
  model: string;
  chooseModel(model: string): void;
  /** Of that model. */
  info?: Info;
  /** It fails on a gateway that has no jobs. */
  registry: Loaded<Json<ListModelsResponse>>;
}

export const shortName = (model: string): string => (/^[\da-f]{64}$/.test(model) ? model.slice(0, 12) : model);

export function useSession({ tenant = 'default', model: defaultModel }: Info): Session {
  const { value: model, update } = useStored(tenant, 'model', '');
  const registry = useLoaded((signal) => call('model', 'listModels', {}, signal), []);
  const info = useLoaded((signal) => call('gateway', 'info', { model }, signal), [model, registry.value]);
  useEffect(() => {
    if (info.error?.kind === 'not-found') update(() => '');
  }, [info.error]);
  return { tenant, defaultModel, model, chooseModel: (chosen) => update(() => chosen), info: info.value, registry };
}
