import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { call } from '../gateway/calls';
import { useTask } from '../gateway/use-task';
import { ALIAS_FIELD, onSubmitted } from '../parts/forms';
import { Heading, Problem } from '../parts/notices';
import { shortName, type Session } from '../shell/session';
import { linkTo } from '../shell/use-view';
import { ModelCard } from './model-card';
import { OtherModel } from './other-model';

function size(bytes: number): string {
  return bytes < 1e5 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

export function ModelsView({
  session: { model, defaultModel, info, registry, chooseModel },
}: {
  session: Session;
}): VNode {
  const { run, error } = useTask();
  useEffect(registry.reload, []);
  const { aliases = [], models = [] } = registry.value ?? {};
  const unnamed = models.filter(({ modelHash }) => !aliases.some((alias) => alias.modelHash === modelHash));

  const change = (work: () => Promise<unknown>, question?: string): void => {
    if (!question || confirm(question)) run(() => work().then(registry.reload));
  };
  const use = (name: string): VNode => (
    <button aria-disabled={name === model} onClick={() => chooseModel(name)}>
      {name === model ? 'In use' : 'Use'}
    </button>
  );
  const remove = (name: string, question: string): VNode => (
    <button onClick={() => change(() => call('model', 'removeModel', { model: name }), question)}>Remove</button>
  );
  const rollBack = (alias: string): void =>
    change(
      () => call('model', 'rollBackAlias', { alias }),
      `Move "${alias}" back to its earlier model, for every client?`,
    );
  const name = (hash: string, fields: FormData): void =>
    change(() => call('model', 'setAlias', { alias: String(fields.get('alias')), model: hash }));

  return (
    <>
      <Heading title="Models">
        Make your own under <a href={linkTo('Review')}>Review</a>, or send one with <code>samesay models push</code>.
      </Heading>
      <Problem error={error ?? registry.error} onRetry={error ? undefined : registry.reload} />
      <ul class="card plain models" aria-label="Models">
        <li class="spread">
          <span>
            <b>{shortName(defaultModel)}</b> <small>the gateway's default</small>
          </span>
          {use('')}
        </li>
        {aliases.map(({ name: alias, modelHash, history }) => (
          <li key={alias} class="spread">
            <span class="text">
              <b>{alias}</b> <small>{shortName(modelHash)}</small>
            </span>
            <span class="row">
              {history.length > 0 && <button onClick={() => rollBack(alias)}>Roll back</button>}
              {remove(alias, `Remove the name "${alias}"? Calls that use it will fail. Its model stays.`)}
              {use(alias)}
            </span>
          </li>
        ))}
        {unnamed.map(({ modelHash, sizeBytes }) => (
          <li key={modelHash} class="spread">
            <span>
              {shortName(modelHash)} <small>no name, {size(Number(sizeBytes))}</small>
            </span>
            <div class="row">
              <form class="row" onSubmit={onSubmitted((fields) => name(modelHash, fields))}>
                <input
                  {...ALIAS_FIELD}
                  name="alias"
                  required
                  size={10}
                  aria-label={`A name for ${shortName(modelHash)}`}
                />
                <button>Name it</button>
              </form>
              {remove(modelHash, `Delete the model ${shortName(modelHash)}? This cannot be undone.`)}
              {use(modelHash)}
            </div>
          </li>
        ))}
        <OtherModel onChoose={chooseModel} />
      </ul>
      {info && <ModelCard info={info} />}
    </>
  );
}
