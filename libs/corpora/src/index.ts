export { CORPORA } from './catalogue';
export type { Corpus, CorpusKind, Query } from './corpus';
export { importCorpus, type CorpusOptions } from './import-corpus';
export { readCorpusPairs, readCorpusQueries } from './read-corpus';
export type { ImportedSplit } from './store';
