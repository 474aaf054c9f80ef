export { propagateTable, type PropagateSummary } from './propagate-table';
export { pinOptions, settingsOf } from './propagation-plan';
export { readPairs } from './read-pairs';
export { createRegularizerHandlers, type RegularizerParts } from './regularizer-handlers';
