import { useEffect, useRef, useState } from 'preact/hooks';

export interface Stored<Value> {
  value: Value;
  /** The change is made to what is stored now, which another tab may have written. */
  update(change: (value: Value) => Value): void;
  /** Why changes will not outlast this tab. */
  problem?: string;
}

type Reading<Value> = Pick<Stored<Value>, 'value' | 'problem'>;

const FORMAT: number = 1;
const UNWRITABLE: string = "The browser's storage is full or switched off.";
const UNREADABLE: string = 'What this browser holds is damaged or of a newer samesay, and is left as it is.';

function read<Value>(item: string, empty: Value): Reading<Value> {
  try {
    const { format, value } = JSON.parse(localStorage.getItem(item) ?? 'null') ?? { format: FORMAT, value: empty };
    return format === FORMAT ? { value } : { value: empty, problem: UNREADABLE };
  } catch (error) {
    return { value: empty, problem: error instanceof SyntaxError ? UNREADABLE : UNWRITABLE };
  }
}

function write<Value>(item: string, value: Value): Reading<Value> {
  try {
    localStorage.setItem(item, JSON.stringify({ format: FORMAT, value }));
    return { value };
  } catch {
    return { value, problem: UNWRITABLE };
  }
}

/** A value that this browser keeps for one tenant. */
export function useStored<Value>(tenant: string, name: string, empty: Value): Stored<Value> {
  const item = `samesay.${tenant}.${name}`;
  const [reading, setReading] = useState(() => read(item, empty));
  const latest = useRef(reading);
  const show = (next: Reading<Value>): void => setReading((latest.current = next));
  // Storage that missed a change is behind what this tab holds.
  const current = (): Reading<Value> => (latest.current.problem ? latest.current : read(item, empty));
  useEffect(() => {
    const onStorage = ({ key }: StorageEvent): void => {
      if (key === item) show(current());
    };
    addEventListener('storage', onStorage);
    return () => removeEventListener('storage', onStorage);
  }, [item]);
  return {
    ...reading,
    update(change) {
      const { value, problem } = current();
      show(problem === UNREADABLE ? { value: change(value), problem } : write(item, change(value)));
    },
  };
}
