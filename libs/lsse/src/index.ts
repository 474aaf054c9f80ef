export * from './head';
export { arcCounts, buildWordGraph, poolWords, type ParsedText, type WordGraph } from './word-graph';
export { alignWords, gatesByWord } from './evidence';
export { addEncoderHead, addSyntaxHead, marginOf, syntaxFeeds } from './head-graph';
