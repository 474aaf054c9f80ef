// pandas, Polars and Hugging Face keep an Arrow schema in a Parquet file, and ignore it once a column has been added.
// So it is taken apart by column, and put together again with the new ones.
import {
  bool,
  field,
  float64,
  int64,
  list,
  struct,
  Table,
  tableFromIPC,
  tableToIPC,
  utf8,
  type DataType,
  type Field,
} from '@uwdata/flechette';
import type { ColumnType } from './column-type';

export const ARROW_SCHEMA_KEY = 'ARROW:schema';

const decode = (schema: string): Field[] => tableFromIPC(Buffer.from(schema, 'base64')).schema.fields;

function encode(fields: Field[], metadata?: Map<string, string>): string {
  return Buffer.from(tableToIPC(new Table({ fields, metadata }, []), { format: 'stream' })!).toString('base64');
}

/** One for each column, or none if the schema cannot be read: the file's own then tells nearly as much. */
export function arrowFieldsOf(schema: string | undefined, columns: number): string[] {
  try {
    const fields = schema === undefined ? [] : decode(schema);
    return fields.length === columns ? fields.map((one) => encode([one])) : [];
  } catch {
    return [];
  }
}

/** Undefined if no column came with one, or if one that did not has a type that is not known here. */
export function arrowSchemaOf(names: string[], types: ColumnType[], metadata: Map<string, string>): string | undefined {
  if (!types.some(({ arrowField }) => arrowField)) return undefined;
  const fields = types.map((type, column) => {
    const [name, nullable] = [names[column], !type.isRequired];
    if (type.arrowField) return { ...decode(type.arrowField)[0], name, nullable };
    const arrowType = arrowTypeOf(type);
    return arrowType && field(name, arrowType, nullable);
  });
  return fields.every((one) => one !== undefined) ? encode(fields, metadata) : undefined;
}

function arrowTypeOf(type: ColumnType): DataType | undefined {
  if (type.kind === 'list') {
    const item = arrowTypeOf(type.item);
    return item && list(field('element', item));
  }
  if (type.kind === 'struct') {
    const types = type.fields.map(([, inner]) => arrowTypeOf(inner));
    if (!types.every((inner) => inner !== undefined)) return undefined;
    return struct(type.fields.map(([name], at) => field(name, types[at])));
  }
  if (type.kind === 'json') return utf8();
  const plain: Partial<Record<ColumnType['kind'], () => DataType>> = {
    text: utf8,
    boolean: bool,
    integer: int64,
    float: float64,
  };
  return 'stored' in type ? undefined : plain[type.kind]?.();
}
