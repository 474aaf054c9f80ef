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
  /** Follows slow work: the first run's downloads, and the phases of `dedupe` and `match`. */
  onProgress?: (progress: Progress) => void;
}

export interface Progress {
  label: string;
  done: number;
  total?: number;
}

export interface Samesay {
  compare(a: string, b: string, options?: CompareOptions): Promise<Verdict>;
  /** One result for each pair, in order. */
  compareMany(pairs: readonly Pair[], options?: CompareOptions): Promise<OrError<Verdict>[]>;
  /** The verdict of `compare`, with its evidence. */
  explain(a: string, b: string, options?: CompareOptions): Promise<Explanation>;
  /** Groups the texts that say the same. One result for each text, in order. */
  dedupe(texts: readonly string[], options?: DuplicateOptions): Promise<OrError<Grouping>[]>;
  /** Finds each text's duplicates in `against`. One result for each text, in order. */
  match(texts: readonly string[], against: readonly string[], options?: MatchOptions): Promise<OrError<Matches>[]>;
  /** A stored set of texts that can be searched. It is created if there is none of this name. */
  collection(name: string): Promise<Collection>;
  /** Waits for the calls under way, then frees the models or the connection. A script may also just end. */
  close(): Promise<void>;
}

export interface Collection {
  /** Adds entries, or replaces those that have their ids. One result for each, in order. */
  add(entries: readonly (string | NewEntry)[], options?: CallOptions): Promise<OrError<Addition>[]>;
  /** Adds each entry unless it has a duplicate there. Of two callers that race with duplicates, only one adds. */
  addIfNew(entries: readonly (string | NewEntry)[], options?: FilterOptions): Promise<OrError<Addition>[]>;
  /** The entries that say the same as the text, the most probable first. */
  search(text: string, options?: FilterOptions & MatchOptions): Promise<EntryMatch[]>;
  /** Gives those of the ids that had an entry. */
  delete(ids: readonly string[], options?: CallOptions): Promise<string[]>;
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
}

export interface MatchOptions extends DuplicateOptions {
  /** The most matches for a text. 5 by default. */
  top?: number;
}

export interface FilterOptions extends DuplicateOptions {
  /** Consider only the entries whose metadata has, for each key, this value or one of these. */
  where?: Record<string, string | readonly string[]>;
}

export interface Pair {
  a: string;
  b: string;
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

/** All fields are absent for a text that has no duplicate. */
export interface Grouping {
  /** Groups are numbered from 1, the largest first. */
  group?: number;
  /** The index of the group's first text. Absent for that text itself. */
  duplicateOf?: number;
  probability?: number;
}

export interface Matches {
  /** By their index in `against`, the most probable first. */
  matches: { index: number; probability: number }[];
}

export interface NewEntry {
  /** By default, one made from the text and the metadata. */
  id?: string;
  text: string;
  metadata?: Record<string, string>;
}

export interface EntryMatch extends Required<NewEntry> {
  probability: number;
}

export interface Addition {
  id: string;
  status: 'added' | 'replaced' | 'unchanged' | 'duplicate';
  /** The entry that kept this one out. */
  duplicate?: EntryMatch;
}
