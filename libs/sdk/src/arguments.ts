import { SamesayError } from '@samesay/system';
import { z } from 'zod';
import type { Items } from './samesay';

// Callers in plain JavaScript have no compiler to tell them of a wrong type or a misspelt option.

const optionsOf = (shape: z.ZodRawShape): z.ZodType => z.strictObject(shape).partial();

const count = z.int32().min(1);
const id = z.union([z.string(), z.number()]);
const value = z.union([z.string(), z.number(), z.boolean()]);
const values = z.array(value).min(1);
const bound = z.union([z.string(), z.number(), z.date()]);
const test = optionsOf({ oneOf: values, noneOf: values, atLeast: bound, atMost: bound, above: bound, below: bound });
const where = z.record(
  z.string(),
  z.union(
    [value, values, test],
    'Give a value, a list of values, or any of oneOf, noneOf, atLeast, atMost, above and below',
  ),
);
const fields = z.array(z.string()).min(1);
const ttlSeconds = z.number().min(0);

const call = { signal: z.instanceof(AbortSignal) };
const compare = { ...call, threshold: z.number(), full: z.boolean(), thorough: z.boolean() };
const duplicate = { ...compare, same: z.enum(['meaning', 'request']), fast: z.boolean(), candidates: count };
const file = { ...duplicate, fields, id: z.string(), within: z.string(), clean: z.boolean() };
const filter = { ...duplicate, where, omitPayloads: z.boolean() };
const open = {
  model: z.string(),
  server: z.string().min(1),
  apiKey: z.string(),
  ca: z.string(),
  onProgress: z.function(),
};

const pair = z.object({ a: z.string(), b: z.string() });
const entry = z.object({
  id: id.optional(),
  text: z.string(),
  metadata: z.record(z.string(), value).optional(),
  payload: z.string().optional(),
  ttlSeconds: ttlSeconds.optional(),
  expireTime: z.date().optional(),
});

const SHAPES = {
  text: z.string(),
  id,
  pair,
  where,
  item: z.union([z.string(), z.object({})], 'Give a text, or a record that has one'),
  labelledPair: pair.extend({ label: z.literal([true, false, 0, 1]), weight: z.number().min(0).optional() }),
  entry: z.preprocess((given) => (typeof given === 'string' ? { text: given } : given), entry),
  open: optionsOf(open),
  call: optionsOf(call),
  compare: optionsOf(compare),
  dedupe: optionsOf({ ...file, keep: z.string() }),
  match: optionsOf({
    ...file,
    same: z.enum(['meaning', 'request', 'passage']),
    top: count,
    againstFields: fields,
    againstId: z.string(),
  }),
  calibrate: optionsOf({
    ...call,
    out: z.string().min(1),
    alias: z.string(),
    minPrecision: z.number().min(0).max(1),
    maximise: z.enum(['accuracy', 'f1']),
    conflicts: z.enum(['refuse', 'drop']),
  }),
  collection: optionsOf({ ...call, create: z.boolean(), ttlSeconds, maxEntries: z.int32().min(0) }),
  add: optionsOf({ ...call, ttlSeconds }),
  addIfNew: optionsOf({ ...filter, ttlSeconds }),
  search: optionsOf({ ...filter, top: count }),
  list: optionsOf({ ...call, where, after: z.string(), limit: count, omitPayloads: z.boolean() }),
} satisfies Record<string, z.ZodType>;

type Shape = keyof typeof SHAPES;

function checkAt(shape: Shape, path: PropertyKey[], given: unknown): void {
  const issue = SHAPES[shape].safeParse(given).error?.issues[0];
  if (!issue) return;
  const place = z.core.toDotPath([...path, ...issue.path]);
  throw new SamesayError('invalid-input', `The argument ${place} is wrong. ${issue.message}.`);
}

/** Checks each argument, by its name, against the shape. */
export function check(shape: Shape, given: Record<string, unknown>): void {
  for (const [name, argument] of Object.entries(given)) checkAt(shape, [name], argument);
}

/** Passes on the items of a list or a stream. A list is checked whole before its first item is used. */
export async function* checked<Item>(shape: Shape, name: string, items: Items<Item>): AsyncIterable<Item> {
  if (typeof items !== 'object' || items === null || !(Symbol.iterator in items || Symbol.asyncIterator in items))
    throw new SamesayError('invalid-input', `The argument ${name} is wrong. Give a list or a stream.`);
  const isList = Array.isArray(items);
  if (isList) for (const [index, item] of items.entries()) checkAt(shape, [name, index], item);
  let index = 0;
  for await (const item of items) {
    if (!isList) checkAt(shape, [name, index++], item);
    yield item;
  }
}
