/** As the registry checks an alias. */
export const ALIAS_FIELD: { pattern: string; title: string; spellcheck: boolean } = {
  pattern: '[A-Za-z0-9][A-Za-z0-9._\\-]{0,62}',
  title: 'Up to 63 letters, digits, ".", "_" or "-", starting with a letter or digit',
  spellcheck: false,
};

/** A form's handler, which gets its fields and the button that sent it. */
export function onSubmitted(handle: (fields: FormData) => void): (event: SubmitEvent) => void {
  return (event) => {
    event.preventDefault();
    handle(new FormData(event.target as HTMLFormElement, event.submitter));
  };
}
