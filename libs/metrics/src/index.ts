export { normal, seededRandom, shuffled, type Random } from './random';
