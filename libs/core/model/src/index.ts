export { backboneFiles, obtainBackbone, pinBackbone, pinHubBackbone } from './backbones';
export { adapterNames, freshAdapters, isAdapterWeight, mergeAdapters } from './bert/adapters';
export {
  DISTANCES,
  EMBEDDINGS,
  isEncoderWeight,
  layerNames,
  openCheckpoint,
  type BackboneFiles,
} from './bert/checkpoint';
export { readConfig, type BertConfig } from './bert/config';
export { pairFeeds, sequenceFeeds, slotsOf } from './bert/encoder-graph';
export { splitPassages, windowsOf } from './bert/passages';
export { affinityScale, distanceRow } from './bert/relative-attention';
export {
  DIFF_EMBEDDINGS,
  DIFF_ID_COUNT,
  lengthsOf,
  narrowingOf,
  startsOf,
  wideLayersOf,
  withPruning,
  type PrunedPair,
  type PrunedSequence,
  type PruningSpec,
} from './bert/token-pruning';
export { nativeTokenizer, Tokenizer, unknownParts, type PairSequence, type PlacedPieces } from './bert/tokenizer';
export { calibrate, type CalibrationGoal, type ThresholdGoal } from './calibration';
export {
  DEFAULT_MODEL,
  foldersFor,
  isModelHash,
  locateModel,
  ModelCatalog,
  MULTILINGUAL_MODEL,
  namedFolders,
  presetFolders,
  tenantLoader,
} from './catalog';
export { DEFAULT_RULES, NO_EVIDENCE, PLAIN_WORDING } from './defaults';
export { createSessionPool, readEncoderSettings, type EncoderSettings } from './encoder-settings';
export { fitFactors, type LabelledReading } from './fit-reading';
export { CachedGraph } from './graph-cache';
export { pieceVectors, writeGraph, type GraphRecipe } from './graphs';
export { findModel, keepModel, listKeptModels, removeKeptModel } from './kept-models';
export { ENGLISH_SENTENCE_ENCODER, KNOWN_BACKBONES, MULTILINGUAL_SENTENCE_ENCODER } from './known-backbones';
export { alignWords, gatesByWord } from './lsse/evidence';
export {
  ARC_LABELS,
  freshEncoderHead,
  freshSyntaxHead,
  HEAD,
  isHeadWeight,
  isSyntaxWeight,
  NORMALISER,
  rgcnNames,
  type SyntaxSpec,
} from './lsse/head';
export { marginOf, syntaxFeeds } from './lsse/head-graph';
export { arcCounts, buildWordGraph, poolWords, type ParsedText, type WordGraph } from './lsse/word-graph';
export {
  BACKBONE_NAME,
  backbonesOf,
  isEnglish,
  MODEL_FORMAT,
  parseManifest,
  type Backbone,
  type DataSource,
  type LargeSpec,
  type Manifest,
  type RequestModel,
  type Stage,
} from './manifest';
export {
  checkDestination,
  copyModel,
  MANIFEST_FILE,
  peekModel,
  readModel,
  WEIGHTS_FILE,
  writeModel,
  type Model,
} from './model-folder';
export { GraphWriter } from './onnx/graph-writer';
export type { Precision } from './onnx/linear';
export { checkPlatform, disableTelemetry, type Device } from './onnx/runtime';
export { SessionPool, type Feeds, type Outputs, type Packer } from './onnx/session-pool';
export { factorOf, isOneStretch, isVetoed, linkProbability, readingProbability, SUREST, type Reading } from './reading';
export { requestModelOf } from './request-model';
export {
  amongSeveral,
  hasSignal,
  nextStage,
  overlapOf,
  plainStage,
  stageProbability,
  withoutExit,
  withoutSyntax,
  type Signals,
} from './stages';
export { answerFeeds } from './t5/answer-graph';
export { promptIds } from './t5/prompt';
export { findNearest, LARGEST_VECTOR_LEVEL, type VectorBlock } from './nearest-graph';
