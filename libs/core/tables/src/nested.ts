// Values inside a cell: the paths to them, and what was said in a chat.
import { createHash } from 'node:crypto';
import { cellText, isObject, type Cell } from './cell';
import { nameKey } from './columns';
import { parseJson } from './json';
import { sizeOf } from './limits';

const PYTHON_TOKEN: RegExp = /'([^'\\]*(?:\\.[^'\\]*)*)'|"([^"\\]*(?:\\.[^"\\]*)*)"|None|True|False|\}\s+\{/gs;
const PYTHON_WORDS: Record<string, string> = { None: 'null', True: 'true', False: 'false' };

/** pandas writes a list into a CSV cell as Python prints it. */
function fromPython(text: string): string {
  const escape = (found: string): string =>
    ({ '"': '\\"', "\\'": "'" })[found] ?? found.replace(/^\\x/, '\\u00').replace(/^\\U/, '\\\\U');
  return text.replace(PYTHON_TOKEN, (token, single?: string, double?: string) => {
    const content = single ?? double;
    return content === undefined ? (PYTHON_WORDS[token] ?? '},{') : `"${content.replace(/\\.|"/gs, escape)}"`;
  });
}

/** A cell of a CSV file or a sheet holds nested data as text. */
function unpacked(cell: Cell): Cell {
  if (typeof cell !== 'string' || !/^\s*[[{]/.test(cell)) return cell;
  try {
    const value = parseJson(/^[\s[{]*'/.test(cell) ? fromPython(cell) : cell);
    return sizeOf(value) === Infinity ? cell : value;
  } catch {
    return cell;
  }
}

/** A step is a key, a place in a list from 0 or from the end (-1), or `*` for each of its items. */
export function valueAt(cell: Cell, path: readonly string[]): Cell {
  if (path.length === 0) return cell;
  const [[step, ...rest], value] = [path, unpacked(cell)];
  if (isObject(value)) return Object.hasOwn(value, step) ? valueAt(value[step], rest) : undefined;
  if (!Array.isArray(value)) return undefined;
  if (step !== '*') return /^-?\d+$/.test(step) ? valueAt(value.at(Number(step)), rest) : undefined;
  const found = value.map((item) => valueAt(item, rest)).filter((item) => item !== undefined);
  return found.length > 0 ? found : undefined;
}

export const CHAT_NAMES: readonly string[] = [
  'messages',
  'conversations',
  'conversation',
  'chat',
  'dialogue',
  'dialog',
];

const ROLE_KEYS: readonly string[] = ['role', 'from', 'speaker'];
const CONTENT_KEYS: readonly string[] = ['content', 'value', 'text', 'parts', 'tool_calls', 'function_call'];
const INSTRUCTING: RegExp = /^(system|developer)$/;
const INSTRUCTION_NAMES: RegExp = /^(system(prompt|message|instructions?)?|instructions|tools|functions)$/;
/** `from` and `value` are also the keys of much that is no chat. */
const SPEAKING: RegExp = /^(user|human|customer|assistant|gpt|model|bot|agent)$/;
const MEDIA: RegExp = /image|audio|video|file|document|inline_?data/i;

type Turn = Record<string, Cell>;

const roleOf = (turn: Turn): string =>
  nameKey(cellText(ROLE_KEYS.map((key) => turn[key]).find(Boolean))).replace(/[.:]$/, '');

function turnsOf(value: Cell): Turn[] | undefined {
  // A request to a model's API holds its chat.
  if (isObject(value) && Array.isArray(value.messages)) return turnsOf(value.messages);
  // One turn alone could be any record, whose other fields must not be lost.
  if (isObject(value) && Object.keys(value).some((key) => ![...ROLE_KEYS, ...CONTENT_KEYS].includes(key)))
    return undefined;
  const turns = Array.isArray(value) ? value : [value];
  if (!turns.every(isObject)) return undefined;
  const isSpoken = (turn: Turn): boolean =>
    CONTENT_KEYS.some((key) => key in turn) &&
    (SPEAKING.test(roleOf(turn)) || (Array.isArray(value) && roleOf(turn) !== '' && !('from' in turn)));
  return turns.some(isSpoken) ? turns : undefined;
}

/** The words of a turn's content or of a rich text. A picture or a sound stands as its digest. */
function wordsOf(content: Cell): string {
  if (Array.isArray(content)) return content.map(wordsOf).filter(Boolean).join('\n\n');
  if (!isObject(content)) return cellText(content).trim();
  if (typeof content.text === 'string') return content.text.trim();
  if (content.type === 'paragraph' && Array.isArray(content.content)) return content.content.map(wordsOf).join(' ');
  if (content.content) return wordsOf(content.content);
  // The id of a tool's call differs each time.
  const rest = Object.entries(content).filter(([key, value]) => value !== null && key !== 'id' && key !== 'type');
  const json = rest.length > 0 ? cellText(Object.fromEntries(rest)) : '';
  if (!MEDIA.test(cellText(content.type ?? rest[0]?.[0]))) return json;
  return `[attachment ${createHash('sha256').update(json).digest('hex').slice(0, 12)}]`;
}

const isWording = (item: Cell): boolean =>
  typeof item === 'string' || (isObject(item) && item.type === 'text' && typeof item.text === 'string');

/** A Parquet column has one type, so where some turns are plain text, the parts of the others are JSON text. */
function partsOf(content: Cell): Cell {
  const value = unpacked(content);
  return Array.isArray(value) && value.every(isObject) && value.some(isWording) ? value : content;
}

const wordsIn = (turns: Turn[]): string =>
  wordsOf(turns.flatMap((turn) => CONTENT_KEYS.map((key) => partsOf(turn[key]))));

const evenlySpaced = (text: string): string => text.normalize('NFC').replace(/\s+/g, ' ').trim();

/** The system prompt and the tools, among the named values that stand beside a chat's turns. */
export function instructionsIn(values: [name: string, value: Cell][]): string {
  return values
    .filter(([name]) => INSTRUCTION_NAMES.test(nameKey(name)))
    .map(([, value]) => evenlySpaced(cellText(value)))
    .filter((text) => text !== '' && text !== '[]')
    .sort()
    .join('\n');
}

export interface Speech {
  text: string;
  /** A chat's system prompt and tools, which are no part of `text`. Only a chat has this. */
  instructions?: string;
}

/** A chat, a list of texts and Jira's rich text give their words. Any other cell is read as it stands. */
export function speechOf(cell: Cell): Speech {
  const value = unpacked(cell);
  const turns = turnsOf(value);
  if (turns) {
    const isInstruction = (turn: Turn): boolean => INSTRUCTING.test(roleOf(turn));
    const beside = isObject(value) ? instructionsIn(Object.entries(value)) : '';
    return {
      text: wordsIn(turns.filter((turn) => !isInstruction(turn))),
      instructions: evenlySpaced(`${wordsIn(turns.filter(isInstruction))} ${beside}`),
    };
  }
  const hasWords = Array.isArray(cell)
    ? cell.length === 0 || cell.some(isWording)
    : isObject(cell) && cell.type === 'doc';
  return { text: hasWords ? wordsOf(cell) : cellText(cell) };
}

export function isChat(cell: Cell): boolean {
  return turnsOf(unpacked(cell)) !== undefined || (Array.isArray(cell) && cell.some(isWording));
}
