export { cellText, parseLabel, type Cell } from './cell';
export type { ColumnType } from './column-type';
export {
  chosenColumn,
  DERIVATION_COLUMNS,
  distinctNames,
  findColumn,
  labelColumn,
  nameKey,
  pairColumns,
} from './columns';
export { momentsOf, type DayOrder } from './dates';
export { openDestination, type Destination } from './destination';
export {
  chosenField,
  fieldText,
  fieldValue,
  idField,
  labelField,
  pairFields,
  pairText,
  textFields,
  wholeColumn,
  type Field,
} from './fields';
export { shown } from './input-error';
export { readLabelledPairs } from './labelled-pairs';
export { checkRoom } from './limits';
export { LINE_FORMATS, tableLine, type LineFormat } from './lines';
export { instructionsIn, speechOf } from './nested';
export { openTable, readContext, readTable } from './open-table';
export { startWatchdog } from './reader-process';
export { inputFiles, nameOfInput, placeOf } from './several-files';
export {
  formatOfName,
  INPUT_FORMATS,
  type ColumnChoices,
  type FilePart,
  type Row,
  type Table,
  type TableOptions,
} from './table';
export { createTableWriter, OUTPUT_FORMATS, outputFormat, type Output, type TableWriter } from './writer';
