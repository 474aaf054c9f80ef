export { ConlluParser, type ConlluSources } from './conllu-parser';
