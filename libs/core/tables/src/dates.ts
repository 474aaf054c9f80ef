// Dates as exports and spreadsheets write them. Only the whole column can tell whether 03/04 is in March.
export type DayOrder = 'day-first' | 'month-first';

/** Jira names a month in its user's language. */
const LOCALES: readonly string[] = ['en', 'de', 'fr', 'es', 'pt', 'it', 'nl', 'sv', 'da', 'nb', 'pl', 'ru'];
/** Two digits under this are a year of this century. */
const PIVOT_YEAR = 69;

const DATE: RegExp =
  /^(?:\p{L}+, )?(\d{1,4}|\p{L}{3,})\.?([-/. ]) ?(\d{1,2}|\p{L}{3,})\.?[-/., ] ?(\d{4}|\d{1,2})(?:(?:T|,? (?:at )?)(.+))?$/u;
const TIME: RegExp =
  /^(\d{1,2}):(\d\d)(?::(\d\d(?:\.\d+)?))? ?(?:([ap])\.?m\.?)? ?(Z|(?:UTC|GMT)? ?[-+]\d\d(?::?\d\d)?|[A-Z]{3,4})?$/i;

let months: Map<string, number> | undefined;

function monthOf(name: string): number {
  months ??= new Map(
    LOCALES.toReversed().flatMap((locale) =>
      (['short', 'long'] as const).flatMap((month) => {
        const format = new Intl.DateTimeFormat(locale, { month, timeZone: 'UTC' });
        return Array.from({ length: 12 }, (_, at) => {
          const word = format.format(Date.UTC(2000, at)).toLowerCase().replace('.', '');
          return [[word, at + 1] as const, [word.slice(0, 3), at + 1] as const];
        }).flat();
      }),
    ),
  );
  const word = name.toLowerCase();
  return /^\d/.test(name) ? Number(name) : (months.get(word) ?? (word === 'sept' ? 9 : NaN));
}

/** From midnight in UTC, which is also taken for a time with no zone. */
function millisecondsOf(time: string): number {
  const [, hours, minutes, seconds = 0, half, zone = 'Z'] = TIME.exec(time) ?? [];
  const hour = half ? (Number(hours) % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : Number(hours);
  const offset = zone.replace(/([-+]\d\d)$/, '$100');
  return Date.parse(`1 Jan 1970 00:00 ${offset}`) + ((hour * 60 + Number(minutes)) * 60 + Number(seconds)) * 1000;
}

/** A text's moment under each order, in milliseconds from 1970. NaN where it is no date in that order. */
export function momentsOf(text: string): Record<DayOrder, number> {
  const [, first = '', separator, second = '', last = '', time = '0:00'] = DATE.exec(text.replace(/\s+/g, ' ')) ?? [];
  const moment = (year: string, month: string, day: string): number => {
    const century = year.length > 2 ? 0 : Number(year) < PIVOT_YEAR ? 2000 : 1900;
    const date = new Date(Date.UTC(century + Number(year), monthOf(month) - 1, Number(day)));
    const isReal = year.length > 1 && date.getUTCMonth() + 1 === monthOf(month) && date.getUTCDate() === Number(day);
    return isReal ? date.getTime() + millisecondsOf(time) : NaN;
  };
  const only = (value: number): Record<DayOrder, number> => ({ 'day-first': value, 'month-first': value });
  if (first === '') return only(NaN);
  if (/^\d{4}/.test(first)) return only(moment(first, second, last));
  if (/^\D/.test(first)) return only(moment(last, first, second));
  // No country writes the month first between dots.
  if (/^\D/.test(second) || separator === '.') return only(moment(last, second, first));
  return { 'day-first': moment(last, second, first), 'month-first': moment(last, first, second) };
}
