// What a file says of a column beyond its cells. A cell holds a date or a decimal as text, and this lets it be written
// as one again.
import type { SchemaElement } from 'hyparquet';
import type { Cell } from './cell';

export interface LeafType {
  kind:
    | 'text'
    | 'boolean'
    | 'integer'
    | 'float'
    | 'decimal'
    | 'bytes'
    | 'json'
    | 'date'
    | 'time'
    | 'timestamp'
    | 'duration'
    | 'interval';
  /** As a Parquet file had it. */
  stored?: Omit<SchemaElement, 'name'>;
  /** As a sheet shows its numbers: a format's code, or the number of a built-in one. */
  numberFormat?: string | number;
  /** In a sheet's column of dates, the cells that only look like dates. */
  texts?: string[];
}

type NestedType =
  | { kind: 'list'; item: ColumnType }
  | { kind: 'struct'; fields: [name: string, type: ColumnType][] }
  | { kind: 'map'; key: ColumnType; value: ColumnType };

export type ColumnType = (LeafType | NestedType) & {
  isRequired?: boolean;
  /** The column's part of a Parquet file's Arrow schema, which has time zones, durations and categories. */
  arrowField?: string;
};

/** Structs of more fields are maps in disguise, and each field would cost a column. */
const MAX_FIELDS = 256;
const MAX_NESTING = 16;

/** What the cells of a column have held, for a format that gives it no type. */
export class TypeSurvey {
  private readonly kinds: Set<ColumnType['kind']> = new Set();
  private readonly fields: Map<string, TypeSurvey> = new Map();
  private items?: TypeSurvey;
  private hasLongInteger: boolean = false;

  constructor(private readonly depth: number = 0) {}

  add(cell: Cell): void {
    if (cell === null || cell === undefined) return;
    const kind = this.depth > MAX_NESTING || this.fields.size > MAX_FIELDS ? 'text' : kindOf(cell);
    this.kinds.add(kind);
    this.hasLongInteger ||= typeof cell === 'bigint';
    if (kind === 'list') for (const item of cell as Cell[]) (this.items ??= new TypeSurvey(this.depth + 1)).add(item);
    if (kind !== 'struct') return;
    for (const [name, value] of Object.entries(cell)) {
      const field = this.fields.get(name) ?? new TypeSurvey(this.depth + 1);
      this.fields.set(name, field);
      field.add(value);
    }
  }

  /** Text, where no other type holds every value. */
  type(): ColumnType {
    const { kinds, fields } = this;
    if (kinds.size === 2 && kinds.has('integer') && kinds.has('float') && !this.hasLongInteger)
      return { kind: 'float' };
    const [kind] = kinds.size === 1 ? kinds : [];
    if (kind === 'list') return { kind, item: this.items?.type() ?? { kind: 'text' } };
    if (kind === 'struct' && fields.size > 0 && fields.size <= MAX_FIELDS)
      return { kind, fields: [...fields].map(([name, field]) => [name, field.type()]) };
    return { kind: kind === 'boolean' || kind === 'integer' || kind === 'float' ? kind : 'text' };
  }
}

function kindOf(cell: NonNullable<Cell>): ColumnType['kind'] {
  if (typeof cell === 'number') return Number.isSafeInteger(cell) ? 'integer' : 'float';
  if (typeof cell === 'bigint') return BigInt.asIntN(64, cell) === cell ? 'integer' : 'text';
  if (typeof cell === 'object') return Array.isArray(cell) ? 'list' : 'struct';
  return typeof cell === 'boolean' ? 'boolean' : 'text';
}
