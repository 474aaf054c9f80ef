export { CORPORA } from './corpora/catalogue';
export {
  importCorpus,
  readCorpusPairs,
  readCorpusQueries,
  type CorpusOptions,
  type ImportedSplit,
} from './corpora/import-corpus';
export { evaluate, type ModelScores } from './evaluate';
export { compareModels, disagreeingPairs, type Disagreement, type ModelComparison } from './report/compare-models';
export { count, counted, FIGURE_NAMES, fraction } from './report/markup';
export { treeLayout, type TreeLayout } from './report/tree-layout';
export { reviewOrder } from './review-order';
