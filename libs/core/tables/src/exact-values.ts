import type { Cell } from './cell';

/** Beyond this, making a bigint of the digits, or digits of the bigint, takes too long. */
const MAX_INTEGER_DIGITS = 1000;
const DAY_MS = 86_400_000;
const DAY_NANOSECONDS: bigint = 86_400_000_000_000n;

/** Keeps every digit of an id that is too long for a double. */
export function numberCell(digits: string): number | bigint | string {
  const number = Number(digits);
  if (Number.isSafeInteger(number) || !/^-?\d+$/.test(digits)) return number;
  return digits.length > MAX_INTEGER_DIGITS ? digits : BigInt(digits);
}

/** A number where one is written with the same digits, and otherwise those digits as text. */
export function decimalCell(unscaled: bigint, scale: number): Cell {
  const digits = String(unscaled < 0n ? -unscaled : unscaled).padStart(scale + 1, '0');
  const point = digits.length - scale;
  const whole = `${unscaled < 0n ? '-' : ''}${digits.slice(0, point)}`;
  const fraction = digits.slice(point).replace(/0+$/, '');
  if (fraction === '') return numberCell(whole);
  const text = `${whole}.${fraction}`;
  return significant(String(Number(text))) === significant(text) ? Number(text) : text;
}

function significant(number: string): string {
  return number.replace(/[-.]|e.*/g, '').replace(/^0+/, '');
}

/** The ISO date so many days from 1970. Days that no date has, such as a database's "infinity", stay a number. */
export function dateCell(days: number): string | number {
  return new Date(days * DAY_MS).toJSON()?.split('T')[0] ?? days;
}

/** `13:00:00`, with 3, 6 or 9 decimals where it needs them. The hours of a duration may pass 24. */
export function timeCell(nanoseconds: bigint): string {
  if (nanoseconds < 0n) return `-${timeCell(-nanoseconds)}`;
  const seconds = nanoseconds / 1_000_000_000n;
  const clock = [seconds / 3600n, (seconds / 60n) % 60n, seconds % 60n].map((part) => String(part).padStart(2, '0'));
  const fraction = String(nanoseconds % 1_000_000_000n)
    .padStart(9, '0')
    .replace(/(000)+$/, '');
  return `${clock.join(':')}${fraction && `.${fraction}`}`;
}

/** Takes so many units of so many nanoseconds from 1970. `zone` is empty for a time that its file gives none. */
export function timestampCell(count: bigint, unit: bigint, zone: 'Z' | ''): string | bigint {
  const nanoseconds = count * unit;
  const time = ((nanoseconds % DAY_NANOSECONDS) + DAY_NANOSECONDS) % DAY_NANOSECONDS;
  const date = dateCell(Number((nanoseconds - time) / DAY_NANOSECONDS));
  return typeof date === 'string' ? `${date}T${timeCell(time)}${zone}` : count;
}

/** The reverse of `dateCell`, `timestampCell` and `timeCell`: from 1970, or from midnight. Undefined for other text. */
export function nanosecondsOf(text: string): bigint | undefined {
  const parts = /^(?:((?:[+-]\d\d)?\d{4}-\d\d-\d\d)(?:T|$))?(?:(\d{2,9}):(\d\d):(\d\d)(?:\.(\d{1,9}))?Z?)?$/.exec(text);
  if (!parts || text === '') return undefined;
  const [, date = '1970-01-01', hours = 0, minutes = 0, seconds = 0, fraction = ''] = parts;
  const milliseconds = Date.parse(date) + ((Number(hours) * 60 + Number(minutes)) * 60 + Number(seconds)) * 1000;
  return Number.isNaN(milliseconds) ? undefined : BigInt(milliseconds) * 1_000_000n + BigInt(fraction.padEnd(9, '0'));
}

/** The reverse of `decimalCell`. Undefined for text that is no number of so many digits. */
export function unscaledOf(text: string, scale: number, precision: number): bigint | undefined {
  const [, whole, fraction = '', exponent = 0] = /^(-?\d+)(?:\.(\d+))?(?:e([-+]\d{1,3}))?$/.exec(text) ?? [];
  const zeros = scale - fraction.length + Number(exponent);
  if (whole === undefined || zeros < 0) return undefined;
  const unscaled = BigInt(whole + fraction + '0'.repeat(zeros));
  return String(unscaled).replace('-', '').length <= precision ? unscaled : undefined;
}
