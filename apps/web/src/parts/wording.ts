import { counted } from '@samesay/evaluation';

export function timeLeft(seconds: number): string {
  return `about ${seconds < 90 ? counted(Math.ceil(seconds), 'second') : counted(Math.round(seconds / 60), 'minute')} left`;
}

/** Rounded down, so that no score seems to reach a threshold that it misses. */
export const shownScore = (score: number): string => (Math.floor(100 * score) / 100).toFixed(2);

export const FLAGS: Record<string, string> = {
  'aligned-by-sentence': 'The pair is too long for one pass, so its sentences were aligned and read one by one.',
  'syntax-skipped': 'A sentence could not be parsed, so syntax was left out.',
  'parser-unavailable': 'The parser is unavailable, so syntax was left out.',
  'not-english':
    'Text that is not in English counts as different, since this model cannot read it. Choose the model "multilingual".',
};

export const SENSES: Record<string, [title: string, meaning: string]> = {
  meaning: ['The same meaning', 'Rows must say the same thing: "Pump 3 failed" and "Pump 4 failed" stay apart.'],
  request: [
    'The same request',
    'Rows must report one problem, though their order numbers, names and detail may differ.',
  ],
};

/** What the page calls the options that the server's messages name. */
export const OPTION_NAMES: Record<string, string> = {
  inputFormat: 'Format of the file',
  delimiter: 'Delimiter',
  encoding: 'Encoding',
  sheet: 'Sheet',
  headerRow: 'Header row',
  noHeader: 'No header',
  id: 'Id column',
  minPrecision: 'Goal',
};

const QUOTATION_OR_ADVICE: RegExp =
  /"(?:[^"\\]|\\.)*"| `samesay [^`]*` shows the \w+\.|\b([Pp])ass(?= (?:its )?`)|`([a-z][a-zA-Z]*)`/g;

/** A message of the server's, with the page's own names for options and no advice to run a command. Text in double quotes is the user's own. */
export function inPageWords(message: string): string {
  return message.replace(QUOTATION_OR_ADVICE, (found, initial?: string, option?: string) => {
    if (option) return `“${OPTION_NAMES[option] ?? kebabCase(option).replaceAll('-', ' ')}”`;
    if (initial) return initial === 'P' ? 'Set' : 'set';
    return found.startsWith('"') ? found : '';
  });
}

export const kebabCase = (name: string): string => name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
