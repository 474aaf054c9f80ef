import { tableLine, type Cell, type OutputFormat } from '@samesay/tables';

/** Written as the command line writes it, so that a cell like a formula stays text. */
export function tableFile(stem: string, format: OutputFormat, columns: string[], rows: Cell[][]): File {
  const lines = (format === 'jsonl' ? rows : [columns, ...rows]).map((cells) => tableLine(columns, cells, format));
  // Some browsers add an extension that suits the type.
  return new File([lines.join('')], `${stem}.${format}`, { type: 'application/octet-stream' });
}
