export { planAugmentation, withMeaningModel } from './augment-plan';
export type { AugmentSummary } from './augment-summary';
export { augmentTable } from './augment-table';
export { natsCache } from './nats-cache';
export { openTranslator, type OpenTranslator, type Translator } from './translator-handlers';
