export {
  CANDIDATE_FLOORS,
  COSINE_THRESHOLDS,
  SENSES,
  defaultThreshold,
  pairToRead,
  type Candidate,
  type Sense,
} from './senses';
export { VectorIndex, type Neighbour, type SearchOptions } from './vector-index';
