export { Crowd, CROWD_COUNT, CROWD_FLOOR } from './crowding';
export { decidedText, locate, type RowDecision } from './decisions';
export { dedupe } from './dedupe';
export { dedupeTable, writeGroups, type DedupeReport } from './dedupe-file';
export { keepField, parseKeepRule } from './keep-rule';
export { LABEL_COLUMNS, labelCells, readLabelFile, type SampledDecision } from './label-file';
export { LinkRules } from './link-rules';
export { LiteralIndex } from './literal-index';
export { DEFAULT_TOP_K } from './match';
export { findInTable, matchTable, type MatchFinder, type MatchSummary } from './match-file';
export { distinctLinks, nearestOthers } from './nearest-links';
export { planMatching, startRun, type MatchingPlan, type MatchingRun } from './plan';
export type { DedupePreview } from './preview-dedupe';
export { groupsAt, readResult, type DedupeResult, type EvidenceRow, type Member } from './regrouping';
export { checkApart, type ResultOutput } from './result-files';
export { rowsOfTexts } from './rows';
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
export type { DedupeSummary, Membership, ShownRow } from './summary';
export { AGAINST_OPTIONS, openTextTable, type TextTable } from './text-table';
export { VectorIndex } from './vector-index';
