export { compareEach } from './compare-each';
export { connectServices } from './connect-services';
export { createGatewayHandlers, type Gateway } from './gateway-handlers';
export { checkLimit, readLimits } from './limits';
export { mapInOrder } from './map-in-order';
export { modelPinner, type ModelPinner } from './model-names';
export {
  VERDICT_COLUMNS,
  addToSummary,
  emptySummary,
  scoreTable,
  verdictCells,
  type ScoreSummary,
} from './score-table';
export { flagName, stageName } from './verdict-names';
export { acceptText, checkThreshold } from './input-checks';
