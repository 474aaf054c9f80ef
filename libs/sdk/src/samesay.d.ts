// The package's whole public interface. It is published as it is, so it imports nothing.

/** Starts samesay in this process, or connects to a gateway. Fails if the model, the server or the key is wrong. */
export function openSamesay(options?: OpenOptions): Promise<Samesay>;

export interface OpenOptions {
  /** A model's name, or here a folder, or on a server an alias or a hash. By default, the preset for each language. */
  model?: string;
  /** A gateway's gRPC address: `HOST:PORT` or `tls://HOST:PORT`. Without it, samesay runs in this process. */
  server?: string;
  apiKey?: string;
  /** The PEM text of the authority behind the server's certificate, if it is a private one. */
  ca?: string;
  /** Follows slow work: the first run's downloads, and the phases of long calls. */
  onProgress?: (progress: Progress) => void;
}

export interface Progress {
  label: string;
  done: number;
  total?: number;
}

/** A list, or a stream such as a generator. A stream is read once, as its items are needed. */
export type Items<Each> = Iterable<Each> | AsyncIterable<Each>;

/** A text, or a record that has one. The first 1,000 decide which fields hold the text and the id. */
export type Item = string | object;

export type Id = string | number;

export interface Samesay {
  compare(a: string, b: string, options?: CompareOptions): Promise<Verdict>;
  /** One result for each pair, in order. */
  compareMany(pairs: Items<Pair>, options?: CompareOptions): Promise<OrError<Verdict>[]>;
  /** As `compareMany`, holding only a few hundred pairs and results at a time. */
  compareStream(pairs: Items<Pair>, options?: CompareOptions): AsyncIterable<OrError<Verdict>>;
  /** The verdict of `compare`, with its evidence. */
  explain(a: string, b: string, options?: CompareOptions): Promise<Explanation>;
  /**
   * Groups the items that say the same. One result for each, in order. The fields that are compared pass through a
   * private temporary file, and no others are kept or sent.
   */
  dedupe(texts: Items<Item>, options?: DedupeOptions): Promise<(OrError<Grouping> & Identified)[]>;
  /** Finds each item's duplicates in `against`. One result for each, in order. */
  match(
    texts: Items<Item>,
    against: Items<Item>,
    options?: MatchFileOptions,
  ): Promise<(OrError<Matches> & Identified)[]>;
  /** Measures the model against your labels. A pair that cannot be judged is left out, and `pairs` counts the rest. */
  evaluate(pairs: Items<LabelledPair>, options?: CompareOptions): Promise<Evaluation>;
  /** Makes a model whose probabilities and threshold fit 20 or more labels. This instance keeps its own model. */
  calibrate(pairs: Items<LabelledPair>, options?: CalibrateOptions): Promise<Calibration>;
  /** A stored set of texts that can be searched. It is created if there is none of this name. */
  collection(name: string, options?: CollectionOptions): Promise<Collection>;
  /** In the order of their names. */
  collections(options?: CallOptions): Promise<Omit<CollectionInfo, 'entryCount'>[]>;
  /** Makes a new collection from the file that `export` wrote. */
  restore(name: string, path: string, options?: CallOptions): Promise<Collection>;
  /** Waits for the calls under way, then frees the models or the connection. A script may also just end. */
  close(): Promise<void>;
}

export interface Collection {
  /** Adds entries, or replaces those that have their ids. One result for each, in order. */
  add(entries: Items<string | NewEntry>, options?: AddOptions): Promise<OrError<Addition>[]>;
  /** Adds each entry unless it has a duplicate there. Of two callers that race with duplicates, only one adds. */
  addIfNew(entries: Items<string | NewEntry>, options?: FilterOptions & AddOptions): Promise<OrError<Addition>[]>;
  /** The entries that say the same as the text, the most probable first. */
  search(text: string, options?: FilterOptions & MatchOptions): Promise<EntryMatch[]>;
  /** One result for each text, in order. */
  searchMany(
    texts: Items<string>,
    options?: FilterOptions & MatchOptions,
  ): Promise<OrError<{ matches: EntryMatch[] }>[]>;
  /** Undefined if there is no such entry, or it has expired. */
  get(id: Id, options?: CallOptions): Promise<Entry | undefined>;
  /** In the order of their ids. A long listing is read in parts, and so may see later writes. */
  list(options?: ListOptions): AsyncIterable<Entry>;
  info(options?: CallOptions): Promise<CollectionInfo>;
  /** Gives those of the ids that had an entry. */
  delete(ids: Items<Id>, options?: CallOptions): Promise<string[]>;
  /** Deletes every entry that passes, and gives their ids. */
  deleteWhere(where: Where, options?: CallOptions): Promise<string[]>;
  /** Writes the collection with its vectors to a file, which is gzipped if its name ends in `.gz`. */
  export(path: string, options?: CallOptions): Promise<void>;
  /** Removes the collection with all its entries. */
  drop(): Promise<void>;
}

/** What every call rejects with, unless its signal aborted it. The message names the cause and the remedy. */
export class SamesayError extends Error {
  constructor(kind: ErrorKind, message: string);
  readonly kind: ErrorKind;
}

export type ErrorKind =
  | 'invalid-input'
  | 'too-large'
  | 'not-found'
  | 'overloaded'
  | 'unavailable'
  | 'unauthenticated'
  | 'permission-denied'
  | 'internal';

/** A bad item of a list fails alone. */
export type OrError<Result> =
  (Result & { error?: undefined }) | ({ [Key in keyof Result]?: undefined } & { error: SamesayError });

export interface CallOptions {
  signal?: AbortSignal;
}

export interface CompareOptions extends CallOptions {
  /** The least probability that counts as the same, from 0 to 1. */
  threshold?: number;
  /** Take no early exit. */
  full?: boolean;
  /** Average both orders of each pair. */
  thorough?: boolean;
}

export interface DuplicateOptions extends CompareOptions {
  /** `meaning`, the default, is strict. `request` is for tickets: the same problem, whatever the details. */
  same?: 'meaning' | 'request';
  /** Judge by sentence vectors and literals, and read only near copies. The threshold and the probabilities are then cosines. */
  fast?: boolean;
  /** How many of the nearest texts are considered for each. */
  candidates?: number;
}

export interface MatchOptions extends DuplicateOptions {
  /** The most matches for a text. 5 by default. */
  top?: number;
}

/** A field is a key of the records, or a path such as `messages.0.content`. */
export interface FileOptions extends DuplicateOptions {
  /** Those whose texts are compared, a title first. By default `text`, a title with a body, or a chat, as in a file. */
  fields?: readonly string[];
  /** The field that names a record. By default `id`, or what an issue tracker calls it. */
  id?: string;
  /** Compare only records that agree in this field. */
  within?: string;
  /** Drop HTML, greetings, signatures, quoted replies and lines that many texts repeat. */
  clean?: boolean;
}

export interface DedupeOptions extends FileOptions {
  /** The item that a group keeps. `min:FIELD` and `max:FIELD` read numbers and dates. */
  keep?: 'first' | 'last' | 'longest' | 'shortest' | `${'min' | 'max'}:${string}`;
}

export interface MatchFileOptions extends Omit<FileOptions & MatchOptions, 'same'> {
  /** `passage` finds one text within the other, word for word or reworded. */
  same?: 'meaning' | 'request' | 'passage';
  /** As `fields`, which is the default, for `against`. */
  againstFields?: readonly string[];
  againstId?: string;
}

export interface CalibrateOptions extends CallOptions {
  /** The folder for the new model. It is needed unless there is a server, which keeps the model itself. */
  out?: string;
  /** On a server, a name to point at the new model. */
  alias?: string;
  /** Choose the threshold that finds the most at this precision. */
  minPrecision?: number;
  /** What the threshold is otherwise chosen for. Accuracy by default. */
  maximise?: 'accuracy' | 'f1';
  /** What to do with a pair that is labelled both ways. `refuse` by default. */
  conflicts?: 'refuse' | 'drop';
}

/** A limit that is given also replaces that of an existing collection, and 0 lifts it. */
export interface CollectionOptions extends CallOptions {
  /** Each entry expires this long after it was last written. */
  ttlSeconds?: number;
  /** Past this many entries, those that were written longest ago go. */
  maxEntries?: number;
  /** False fails if there is no such collection. */
  create?: boolean;
}

export interface AddOptions extends CallOptions {
  /** For the entries that have none of their own. */
  ttlSeconds?: number;
}

export interface FilterOptions extends DuplicateOptions {
  /** Consider only the entries that pass. */
  where?: Where;
  omitPayloads?: boolean;
}

export interface ListOptions extends CallOptions, Pick<FilterOptions, 'where' | 'omitPayloads'> {
  /** Start after this id. */
  after?: string;
  limit?: number;
}

/** Metadata is stored as text. */
export type Value = string | number | boolean;

/** For each key of the metadata: a value, a list of which it must be one, or a test. All must hold. */
export type Where = Record<string, Value | readonly Value[] | Test>;

/** A bound that is a number is met only by numbers. Any other is compared as text, and a `Date` as ISO 8601 in UTC. */
export interface Test {
  oneOf?: readonly Value[];
  /** Also holds for an entry that lacks the key. */
  noneOf?: readonly Value[];
  atLeast?: string | number | Date;
  atMost?: string | number | Date;
  above?: string | number | Date;
  below?: string | number | Date;
}

export interface Pair {
  a: string;
  b: string;
}

export interface LabelledPair extends Pair {
  /** Whether the two say the same. */
  label: boolean | 0 | 1;
  /** For `calibrate`: how many pairs this one stands for, if they were not drawn evenly. */
  weight?: number;
}

/** A figure is null where the pairs leave it undefined. */
export interface Scores {
  pairs: number;
  accuracy: number | null;
  precision: number | null;
  recall: number | null;
  f1: number | null;
  rocAuc: number | null;
  averagePrecision: number | null;
  calibrationError: number | null;
}

export interface Evaluation extends Scores {
  model: string;
  modelHash: string;
  threshold: number;
  /** At 95%. */
  intervals: Record<Exclude<keyof Scores, 'pairs'>, [number, number] | null>;
  confusion: Record<'truePositives' | 'falsePositives' | 'falseNegatives' | 'trueNegatives', number>;
}

export interface Calibration {
  /** To use the new model, give this to `openSamesay`. */
  model: string;
  modelHash: string;
  threshold: number;
  before: Scores;
  /** Each pair is judged by a fit that left it out. */
  after: Scores;
  /** Whether the labels show it to be better than the model that it came from. */
  isRecommended: boolean;
  /** At 95% confidence, its precision on such pairs is at least this. */
  leastPrecision: number;
}

export interface Verdict {
  paraphrase: boolean;
  probability: number;
  /** The step that decided. */
  stage: 'identical' | 'literals' | 'vectors' | 'encoder' | 'syntax' | 'large';
  model: string;
  modelHash: string;
  /** Caveats on this answer, such as "parser-unavailable". */
  flags: string[];
}

export interface Explanation extends Verdict {
  /** One plain sentence on what decided. */
  reason: string;
  a: ParsedText;
  b: ParsedText;
  /** Words of `a` and `b`, by index, each of which is the other's nearest. */
  alignments: { a: number; b: number; similarity: number }[];
  /** What one text has and the other lacks. The kind is "number", "date", "identifier", "symbol", "code", "opposite", "name" or "negation". */
  differences: { kind: string; onlyA: string[]; onlyB: string[]; isConflict?: boolean }[];
}

export interface ParsedText {
  /** Normalised. Where the texts share sentences or are long, the stretch that scored lowest. */
  text: string;
  /** Empty where no parser could be used. */
  words: Word[];
}

export interface Word {
  text: string;
  /** Offsets into the text, as `slice` takes them. */
  start: number;
  end: number;
  /** Part of speech. */
  tag: string;
  /** The index of the word's head, or -1, and the dependency label of that arc. */
  head: number;
  label: string;
  /** How much the model lets through from the head and to it, from 0 to 1. Absent if it reads no syntax. */
  gateDown?: number;
  gateUp?: number;
}

export interface Identified {
  /** The record's own, if it has one. */
  id?: Id;
}

/** All fields are absent for an item that has no duplicate. */
export interface Grouping {
  /** Groups are numbered from 1, the largest first. */
  group?: number;
  /** The index of the item that the group keeps, and its id. Absent for that item itself. */
  duplicateOf?: number;
  duplicateOfId?: Id;
  probability?: number;
}

export interface Matches {
  /** The most probable first. */
  matches: Match[];
  /** For an item with no match, the nearest miss. It has no probability if it was too far off to be scored. */
  nearest?: Omit<Match, 'probability'> & { probability?: number };
}

export interface Match extends Identified {
  /** In `against`. */
  index: number;
  probability: number;
  /** Under `passage`, where the shorter text lies in the longer: in the item (`row`) or in its match. */
  passage?: { in: 'row' | 'match'; start: number; end: number; text: string };
}

export interface NewEntry {
  /** By default, one made from the text and the metadata. */
  id?: Id;
  text: string;
  metadata?: Record<string, Value>;
  /** Up to 1 MiB that is stored and returned, but not searched: a cached answer, say. */
  payload?: string;
  /** It may not be longer than the collection's. */
  ttlSeconds?: number;
  expireTime?: Date;
}

export interface Entry {
  id: string;
  text: string;
  metadata: Record<string, string>;
  payload?: string;
  expireTime?: Date;
}

export interface EntryMatch extends Entry {
  probability: number;
}

export interface CollectionInfo extends Pick<CollectionOptions, 'ttlSeconds' | 'maxEntries'> {
  name: string;
  /** The sentence encoder that made its vectors. */
  encoder: string;
  createTime: Date;
  entryCount: number;
}

export interface Addition {
  id: string;
  status: 'added' | 'replaced' | 'unchanged' | 'duplicate';
  /** The entry that kept this one out. */
  duplicate?: EntryMatch;
}
