import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { count } from '@samesay/evaluation';
import type { Manifest } from '@samesay/model';
import { call, enumWord } from '../gateway/calls';
import { useTask } from '../gateway/tasks';
import { Facts, Heading, Problem, Scrolling, Table } from '../parts/elements';
import { linkTo } from '../shell/address';
import { shortName, type Info, type Session } from '../shell/session';
import { NameForm } from './name-form';

function size(bytes: number): string {
  return bytes < 1e5 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

const PRESETS: Record<string, string> = {
  en: 'English, fast',
  'en-large': 'English, slower and more accurate; its first use downloads 3 GB',
  multilingual: 'other languages; its first use downloads 1.1 GB',
};

export function ModelsView({ session }: { session: Session }): VNode {
  const { model, defaultModel, modelNames, info, registry, chooseModel } = session;
  const { run, error } = useTask();
  useEffect(registry.reload, []);
  const { aliases = [], models = [] } = registry.value ?? {};
  const unnamed = models.filter(({ modelHash }) => !aliases.some((alias) => alias.modelHash === modelHash));
  const builtIn = [...new Set([defaultModel, ...modelNames])].filter(
    (name) => !aliases.some((alias) => alias.name === name),
  );

  const change = (work: () => Promise<unknown>, question: string): void => {
    if (confirm(question)) run(() => work().then(registry.reload));
  };
  const use = (name: string): VNode => {
    const isChosen = name === (model || defaultModel);
    return (
      <button aria-disabled={isChosen} onClick={() => chooseModel(name === defaultModel ? '' : name)}>
        {isChosen ? (info?.model === name ? 'In use' : 'Loading…') : 'Use'}
      </button>
    );
  };
  const remove = (name: string, question: string): VNode => {
    const work = (): Promise<unknown> =>
      call('model', 'removeModel', { model: name }).then(() => name === model && chooseModel(''));
    return <button onClick={() => change(work, question)}>Remove</button>;
  };
  const rollBack = (alias: string, hash: string): void => {
    const question = `Move "${alias}" back to its earlier model, ${shortName(hash)}, for every client?`;
    change(() => call('model', 'rollBackAlias', { alias }), question);
  };
  const defaultNote = (name: string): string => (name === defaultModel ? "; the gateway's default" : '');

  return (
    <>
      <Heading title="Models">
        Make your own under <a href={linkTo('Review')}>Review</a>, or send one with <code>samesay models push</code>.
      </Heading>
      <Problem error={error ?? registry.error} onRetry={error ? undefined : registry.reload} />
      <ul class="card plain models" aria-label="Models">
        {builtIn.map((name) => (
          <li key={name} class="spread">
            <span class="text">
              <b>{shortName(name)}</b>{' '}
              <small>
                {PRESETS[name] ?? "this server's own"}
                {defaultNote(name)}
              </small>
            </span>
            {use(name)}
          </li>
        ))}
        {aliases.map(({ name, modelHash, history: [earlier] }) => {
          const loss = modelNames.includes(name) ? 'will get the built-in one again' : 'will fail';
          return (
            <li key={name} class="spread">
              <span class="text">
                <b>{name}</b>{' '}
                <small>
                  {shortName(modelHash)}
                  {modelNames.includes(name) && ', in place of the built-in one'}
                  {defaultNote(name)}
                </small>
              </span>
              <span class="row">
                {earlier && <button onClick={() => rollBack(name, earlier)}>Roll back</button>}
                {remove(name, `Remove the name "${name}"? Calls that use it ${loss}. Its model stays.`)}
                {use(name)}
              </span>
            </li>
          );
        })}
        {unnamed.map(({ modelHash, sizeBytes }) => {
          const formerly = aliases
            .filter(({ history }) => history.includes(modelHash))
            .map(({ name }) => `"${name}"`)
            .join(' and ');
          const loss = formerly && ` ${formerly} could then not be rolled back to it.`;
          return (
            <li key={modelHash} class="spread">
              <span class="text">
                {shortName(modelHash)}{' '}
                <small>
                  {formerly ? `an earlier version of ${formerly}, kept for rolling back` : 'no name'},{' '}
                  {size(Number(sizeBytes))}
                </small>
              </span>
              <div class="row">
                <NameForm hash={modelHash} session={session} />
                {remove(modelHash, `Delete the model ${shortName(modelHash)}?${loss} This cannot be undone.`)}
                {use(modelHash)}
              </div>
            </li>
          );
        })}
      </ul>
      {info && <ModelCard info={info} />}
    </>
  );
}

function ModelCard({ info }: { info: Info }): VNode {
  const { pair, sentenceEncoder, training }: Manifest = JSON.parse(info.manifestJson);
  const facts = {
    language: info.language,
    threshold: info.threshold.toFixed(2),
    stages: info.stages.map((stage) => enumWord(stage, 'STAGE')).join(', '),
    'runs as': `${info.precision} on ${info.device}`,
    hash: shortName(info.modelHash),
    'sentence encoder': sentenceEncoder.name,
    'pair backbone': pair?.backbone.name ?? 'none',
  };
  return (
    <section class="card stack" aria-label="The model in use">
      <h2 class="text">About {shortName(info.model)}</h2>
      <Facts facts={Object.entries(facts)} />
      {training.data.length > 0 && (
        <Scrolling name="What it learned from">
          <Table kind="sources" head={['Learned from', 'Pairs', 'For its', 'Terms']}>
            {training.data.map(({ name, pairs, use, terms }) => (
              <tr>
                <td>{name}</td>
                <td>{count(pairs)}</td>
                <td>{use}</td>
                <td>{terms}</td>
              </tr>
            ))}
          </Table>
        </Scrolling>
      )}
    </section>
  );
}
