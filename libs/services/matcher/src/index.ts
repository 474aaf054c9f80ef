export { openCollections, type Collections } from './collections/collection-handlers';
export { damagedExport, inChunks } from './collections/transfer';
export { prepareMatching, workOnFiles, type FileKind } from './file-jobs';
