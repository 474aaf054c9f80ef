export { verifyCandidates } from './verify-candidates';
