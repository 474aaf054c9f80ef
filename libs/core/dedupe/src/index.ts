export { Crowd, CROWD_COUNT, CROWD_FLOOR } from './crowding';
export { decidedText } from './decisions';
export { dedupe, type RowEvidence } from './dedupe';
export {
  AGAINST_OPTIONS,
  dedupeTable,
  findInTable,
  matchTable,
  openTextTable,
  type DedupeReport,
  type MatchFinder,
  type MatchSummary,
  type TextTable,
} from './files';
export { Groups } from './groups';
export { parseKeepRule } from './keep-rule';
export { LABEL_COLUMNS, labelCells, readLabelFile } from './label-file';
export { LinkRules } from './link-rules';
export { LiteralIndex } from './literal-index';
export { DEFAULT_TOP_K, match } from './match';
export { distinctLinks, nearestOthers } from './nearest-links';
export { planMatching, startRun, type MatchingPlan, type MatchingRun } from './plan';
export type { DedupePreview } from './preview-dedupe';
export { rounded, rowsOfTexts } from './rows';
export {
  CANDIDATE_COUNTS,
  CANDIDATE_FLOORS,
  COSINE_THRESHOLDS,
  SENSES,
  textToCompare,
  type Candidate,
  type Sense,
} from './senses';
export { directReader, verifyCandidates, type Scoring, type ShardReader } from './shard-reader';
export type { DedupeSummary, ShownRow } from './summary';
export { VectorIndex } from './vector-index';
