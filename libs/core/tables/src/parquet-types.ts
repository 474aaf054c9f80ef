// Between a Parquet schema and the types of a table's columns.
import type { SchemaElement, SchemaTree } from 'hyparquet';
import { isListLike, isMapLike } from 'hyparquet/src/schema.js';
import type { ColumnType, LeafType } from './column-type';

type Stored = NonNullable<LeafType['stored']>;

const KINDS: Record<string, LeafType['kind']> = {
  STRING: 'text',
  UTF8: 'text',
  ENUM: 'text',
  UUID: 'text',
  JSON: 'json',
  DECIMAL: 'decimal',
  DATE: 'date',
  TIME: 'time',
  TIMESTAMP: 'timestamp',
  INTERVAL: 'interval',
  FLOAT16: 'float',
  BOOLEAN: 'boolean',
  INT32: 'integer',
  INT64: 'integer',
  INT96: 'timestamp',
  FLOAT: 'float',
  DOUBLE: 'float',
};

const LOCAL_TIMESTAMP: Stored = {
  type: 'INT64',
  logical_type: { type: 'TIMESTAMP', unit: 'MICROS', isAdjustedToUTC: false },
};

const JSON_TYPE: LeafType = { kind: 'json', stored: { type: 'BYTE_ARRAY', logical_type: { type: 'JSON' } } };

const USUAL_STORAGE: Partial<Record<LeafType['kind'], Stored>> = {
  boolean: { type: 'BOOLEAN' },
  integer: { type: 'INT64' },
  float: { type: 'DOUBLE' },
  date: { type: 'INT32', converted_type: 'DATE' },
  time: { type: 'INT64', logical_type: { type: 'TIME', unit: 'MICROS', isAdjustedToUTC: false } },
  timestamp: LOCAL_TIMESTAMP,
};

export function storageOf({ kind, stored }: LeafType): Stored {
  return stored ?? USUAL_STORAGE[kind] ?? { type: 'BYTE_ARRAY', converted_type: 'UTF8' };
}

/** The type of the cells that hyparquet makes of a node. `holdsText` tells it of bytes that the schema gives no meaning. */
export function typeOfNode(node: SchemaTree, holdsText: (leaf: SchemaTree) => boolean): ColumnType {
  const typeOf = (inner: SchemaTree, isUnwrapped: boolean = false): ColumnType => {
    const type = contentOf(inner, isUnwrapped);
    const { repetition_type: repetition } = inner.element;
    if (repetition === 'REPEATED') return { kind: 'list', item: type, isRequired: true };
    return { ...type, isRequired: repetition === 'REQUIRED' };
  };
  const contentOf = (inner: SchemaTree, isUnwrapped: boolean): ColumnType => {
    const { element, children } = inner;
    // These are read as JSON values.
    if (/^(VARIANT|GEO)/.test(element.logical_type?.type ?? '')) return JSON_TYPE;
    if (children.length === 0) return leafType(element, holdsText(inner));
    if (isUnwrapped && children.length === 1) return typeOf(children[0]);
    if (isListLike(inner)) return typeOf(children[0], true);
    if (!isMapLike(inner))
      return { kind: 'struct', fields: children.map((child) => [child.element.name ?? '', typeOf(child)]) };
    const [key, value] = children[0].children.map((child) => typeOf(child));
    return { kind: 'map', key, value };
  };
  return typeOf(node);
}

function leafType(element: SchemaElement, holdsText: boolean): LeafType {
  const { type, type_length, converted_type, logical_type, scale, precision } = element;
  const names = [logical_type?.type, converted_type?.split('_')[0], type];
  const kind = names.map((name) => KINDS[name ?? '']).find(Boolean) ?? (holdsText ? 'text' : 'bytes');
  const stored = { type, type_length, converted_type, logical_type, scale, precision };
  // Parquet has given up INT96.
  if (type === 'INT96') return { kind, stored: LOCAL_TIMESTAMP };
  // hyparquet-writer goes by the old name: it would not convert the one, and would round the other's long numbers.
  if (logical_type?.type === 'DECIMAL') {
    const digits = { scale: logical_type.scale, precision: logical_type.precision };
    return { kind, stored: { ...stored, converted_type: 'DECIMAL', ...digits } };
  }
  // It writes the new name of an integer in a form that other readers refuse.
  if (logical_type?.type === 'INTEGER') {
    const oldName = `${logical_type.isSigned ? '' : 'U'}INT_${logical_type.bitWidth}` as Stored['converted_type'];
    return { kind, stored: { type, converted_type: oldName } };
  }
  return kind === 'json' ? JSON_TYPE : { kind, stored };
}

/** A column's part of a schema, with lists and maps in their standard form. */
export function schemaOf(name: string, type: ColumnType): SchemaElement[] {
  const node = { name, repetition_type: type.isRequired ? 'REQUIRED' : 'OPTIONAL' } as const;
  switch (type.kind) {
    case 'list':
      return [
        { ...node, converted_type: 'LIST', num_children: 1 },
        { name: 'list', repetition_type: 'REPEATED', num_children: 1 },
        ...schemaOf('element', type.item),
      ];
    case 'map':
      return [
        { ...node, converted_type: 'MAP', num_children: 1 },
        { name: 'key_value', repetition_type: 'REPEATED', num_children: 2 },
        ...schemaOf('key', type.key),
        ...schemaOf('value', type.value),
      ];
    case 'struct':
      return [{ ...node, num_children: type.fields.length }, ...type.fields.flatMap((field) => schemaOf(...field))];
    default:
      return [{ ...storageOf(type), ...node }];
  }
}
