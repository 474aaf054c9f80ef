export { openCollections, type CollectionParts, type Collections } from './collection-handlers';
export { readCollectionLimits } from './limits';
export { recallingEncoder } from './sentence-vectors';
export { damagedExport, inChunks } from './transfer';
export { forwardedCollections } from './forwarding';
