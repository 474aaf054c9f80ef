export { Crowd, CROWD_COUNT, CROWD_FLOOR } from './crowding';
export { decidedText, locate, type RowDecision } from './decisions';
export { dedupe } from './dedupe';
export { dedupeTable, writeGroups, type DedupeReport } from './dedupe-file';
export { Groups } from './groups';
export { keepField, parseKeepRule } from './keep-rule';
export { readGroupedRows, scoreGroups, type GroupedRows, type GroupScores } from './known-groups';
export { LABEL_COLUMNS, labelCells, readLabelFile, type SampledDecision } from './label-file';
export { LinkRules } from './link-rules';
export { LiteralIndex } from './search/literal-index';
export { DEFAULT_TOP_K, match } from './match';
export { findInTable, matchTable, type MatchFinder, type MatchSummary } from './match-file';
export { distinctLinks, nearestLinks } from './search/nearest-links';
export { forRanking, planMatching, refusePassage, startRun, type MatchingPlan, type MatchingRun } from './plan';
export type { DedupePreview } from './preview-dedupe';
export { groupsAt, readResult, type DedupeResult, type EvidenceRow, type Member } from './regrouping';
export { calibrateRequest } from './request/calibrate';
export { ReportCorpus } from './request/corpus';
export { mentionsOf, type Embed } from './request/details';
export { ownText } from './request/fields';
export { examplesOf, fitRequest, type Example } from './request/fit';
export { scoreShortlists, shortlistSize } from './request/request-links';
export type { Read } from './request/scoring';
export { checkApart, type ResultOutput } from './result-files';
export { asCompared, rowsOfTexts } from './rows';
export { CANDIDATE_COUNT, CANDIDATE_FLOOR, COSINE_THRESHOLDS, SENSES } from './senses';
export {
  directReader,
  LEAST_SHARD,
  readPairs,
  verifiedOf,
  type PairReading,
  type Scoring,
  type ShardReader,
  type Verified,
} from './shard-reader';
export type { DedupeSummary, Membership, ShownRow } from './summary';
export { AGAINST_OPTIONS, openTextTable, type TextTable } from './text-table';
export { VectorIndex } from './search/vector-index';
export { plausibleItems } from './plausible-items';
