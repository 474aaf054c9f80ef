// A sheet holds a date or a time as a number of days. Only the cell's format tells it from any other number.
import type { Cell } from './cell';
import { dateCell, numberCell, timeCell, timestampCell } from './exact-values';

export type NumberKind = 'number' | 'date' | 'timestamp' | 'time' | 'duration';

export interface NumberStyle {
  kind: NumberKind;
  /** A format's code, or the number of a built-in one. */
  format: string | number;
}

export const GENERAL: NumberStyle = { kind: 'number', format: 0 };

/** Formats of lower numbers are built in. */
export const FIRST_OWN_FORMAT = 164;

const DAY_MS = 86_400_000;
/** 1 January 1970 and 1 January 10000, counted from 1900 as Excel does. */
const [UNIX_EPOCH, END_OF_DATES] = [25_569, 2_958_466];
const DAYS_FROM_1900_TO_1904 = 1462;
/** Excel counts a 29 February 1900, which never was. */
const FALSE_LEAP_DAY = 60;

/** Formats that a workbook names by their number alone (ECMA-376, 18.8.30), as [first, last, kind]. */
const BUILT_IN: readonly [number, number, NumberKind][] = [
  [14, 17, 'date'],
  [18, 21, 'time'],
  [22, 22, 'timestamp'],
  [32, 33, 'time'],
  [27, 36, 'date'],
  [45, 45, 'time'],
  [46, 46, 'duration'],
  [47, 47, 'time'],
  [50, 58, 'date'],
  [71, 81, 'date'],
];

export function numberKind(id: number, code: string | undefined): NumberKind {
  if (code === undefined) return BUILT_IN.find(([first, last]) => id >= first && id <= last)?.[2] ?? 'number';
  const unquoted = code.replace(/"[^"]*"|[\\_*]./g, '');
  if (/\[(h+|m+|s+)\]/i.test(unquoted)) return 'duration';
  // Brackets hold colours, conditions and locales.
  const [letters] = unquoted.replace(/\[[^\]]*\]|general/gi, '').split(';');
  if (/[#?]/.test(letters) || letters.replace(/s[.,]0+/i, 's').includes('0')) return 'number';
  if (/[hs]/i.test(letters)) return /[dy]/i.test(letters) ? 'timestamp' : 'time';
  return /[dmy]/i.test(letters) ? 'date' : 'number';
}

/** A format decides how a value is written, and never hides a part of it. */
export function sheetNumber(digits: string, kind: NumberKind, startsIn1904: boolean): Cell {
  const serial = Number(digits);
  if (Number.isNaN(serial)) return digits;
  if (kind === 'number' || Math.abs(serial) >= END_OF_DATES) return numberCell(digits);
  // Excel keeps milliseconds, and a double holds few of them exactly: 13:00 is 0.54166666666.
  const milliseconds = Math.round(serial * DAY_MS);
  if (kind === 'duration' || (kind === 'time' && serial < 1)) return timeCell(BigInt(milliseconds) * 1_000_000n);
  const shift = startsIn1904 ? DAYS_FROM_1900_TO_1904 : Number(serial >= 1 && serial < FALSE_LEAP_DAY);
  const sinceEpoch = milliseconds + (shift - UNIX_EPOCH) * DAY_MS;
  if (kind === 'date' && sinceEpoch % DAY_MS === 0) return dateCell(sinceEpoch / DAY_MS);
  return timestampCell(BigInt(sinceEpoch), 1_000_000n, '');
}

/** The number of a moment from 1970, or of a time from midnight. Undefined if a sheet cannot hold it exactly. */
export function sheetSerial(nanoseconds: bigint, isMoment: boolean): number | undefined {
  if (nanoseconds % 1_000_000n !== 0n) return undefined;
  const serial = Number(nanoseconds / 1_000_000n) / DAY_MS + (isMoment ? UNIX_EPOCH : 0);
  return !isMoment || (serial > FALSE_LEAP_DAY + 1 && serial < END_OF_DATES) ? serial : undefined;
}
