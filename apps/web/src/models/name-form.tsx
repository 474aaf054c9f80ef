import type { VNode } from 'preact';
import { call } from '../gateway/calls';
import { useTask } from '../gateway/tasks';
import { onSubmitted, Problem } from '../parts/elements';
import { shortName, type Session } from '../shell/session';

/** Gives a model a name, and asks first if that would change what other clients get. */
export function NameForm({ hash, session }: { hash: string; session: Session }): VNode {
  const { model, modelNames, defaultModel, registry, chooseModel } = session;
  const { run, error } = useTask();

  async function name(alias: string): Promise<void> {
    // Asked now, since a colleague may have taken the name a moment ago.
    const { aliases } = await call('model', 'listModels', {});
    const holder = aliases.find((known) => known.name === alias);
    const isTaken = holder ? holder.modelHash !== hash : modelNames.includes(alias);
    const clients = alias === defaultModel ? 'asks for it, or names no model,' : 'asks for it';
    const question = `The name "${alias}" is taken. Every client that ${clients} will get this model instead. Move the name?`;
    if (isTaken && !confirm(question)) return;
    await call('model', 'setAlias', { alias, model: hash });
    if (model === hash) chooseModel(alias);
    registry.reload();
  }

  return (
    <form class="row" onSubmit={onSubmitted((fields) => run(() => name(String(fields.get('alias')))))}>
      <input
        name="alias"
        size={10}
        required
        // As the registry checks an alias.
        pattern="[A-Za-z0-9][A-Za-z0-9._\-]{0,62}"
        title='Up to 63 letters, digits, ".", "_" or "-", starting with a letter or digit'
        spellcheck={false}
        aria-label={`A name for ${shortName(hash)}`}
      />
      <button>Name it</button>
      <Problem error={error} />
    </form>
  );
}
