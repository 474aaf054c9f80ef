export { compareModels, disagreeingPairs, type Disagreement, type ModelComparison } from './compare-models';
export type { Explanation, ModelAnswers, ReportInput, ReportModel, ReportPair } from './input';
export { renderReport } from './render-report';
export { count, fraction } from './figures';
export { treeLayout, type TreeLayout } from './tree-layout';
export { WORST_ERRORS_SHOWN, worstErrors } from './worst-errors';
