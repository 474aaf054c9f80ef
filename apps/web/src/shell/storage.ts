import { useRef, useState } from 'preact/hooks';
import { useWindowEvent } from './address';

export interface Stored<Value> {
  value: Value;
  /** The change is made to what is stored now, which another tab may have written. */
  update(change: (value: Value) => Value): void;
  /** Why changes will not outlast this tab. */
  problem?: string;
}

type Reading<Value> = Pick<Stored<Value>, 'value' | 'problem'>;

type Area = 'localStorage' | 'sessionStorage';

const FORMAT = 1;
const UNWRITABLE: string = "The browser's storage is full or switched off.";
const UNREADABLE = 'What this browser holds is damaged or of a newer samesay, and is left as it is.';

function read<Value>(area: Area, item: string, empty: Value): Reading<Value> {
  try {
    const { format, value } = JSON.parse(window[area].getItem(item) ?? 'null') ?? { format: FORMAT, value: empty };
    return format === FORMAT ? { value } : { value: empty, problem: UNREADABLE };
  } catch (error) {
    return { value: empty, problem: error instanceof SyntaxError ? UNREADABLE : UNWRITABLE };
  }
}

function write<Value>(area: Area, item: string, value: Value): Reading<Value> {
  try {
    window[area].setItem(item, JSON.stringify({ format: FORMAT, value }));
    return { value };
  } catch {
    return { value, problem: UNWRITABLE };
  }
}

/** A value that this browser keeps for one tenant. In `sessionStorage`, it goes when the tab closes. */
export function useStored<Value>(
  tenant: string,
  name: string,
  empty: Value,
  area: Area = 'localStorage',
): Stored<Value> {
  const item = `samesay.${tenant}.${name}`;
  const [reading, setReading] = useState(() => read(area, item, empty));
  const latest = useRef(reading);
  const show = (next: Reading<Value>): void => setReading((latest.current = next));
  // Storage that missed a change is behind what this tab holds.
  const current = (): Reading<Value> => (latest.current.problem ? latest.current : read(area, item, empty));
  useWindowEvent('storage', ({ key }) => key === item && show(current()));
  return {
    ...reading,
    update(change) {
      const { value, problem } = current();
      show(problem === UNREADABLE ? { value: change(value), problem } : write(area, item, change(value)));
    },
  };
}

/** So that the next person at this tab finds no texts. */
export function clearTabStorage(): void {
  try {
    sessionStorage.clear();
  } catch {
    // Storage that is switched off holds nothing.
  }
}
