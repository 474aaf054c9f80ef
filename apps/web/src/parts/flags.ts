export const FLAGS: Record<string, string> = {
  'aligned-by-sentence': 'The pair is too long for one pass, so its least alike aligned sentences decided.',
  'partly-read': 'More sentences differ than the model read.',
  'syntax-skipped': 'A sentence could not be parsed, so syntax was left out.',
  'parser-unavailable': 'The parser is unavailable, so syntax was left out.',
  'not-english': 'This model reads only English. Under Models, load "multilingual".',
};
