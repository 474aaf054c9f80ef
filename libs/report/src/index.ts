export { compareModels, type Disagreement, type ModelComparison } from './compare-models';
export type { Explanation, ModelAnswers, ReportInput, ReportModel, ReportPair } from './input';
export { renderReport } from './render-report';
export { WORST_ERRORS_SHOWN, worstErrors } from './worst-errors';
