import { LABEL_COLUMNS, labelCells, type SampledDecision } from '@samesay/dedupe';
import { tableFile } from '../parts/files';

/** As `samesay labels export` writes it. */
export const labelsFile = (labels: SampledDecision[]): File =>
  tableFile('labels', 'csv', LABEL_COLUMNS, labels.map(labelCells));
