import { tableLine, type Cell, type LineFormat } from '@samesay/tables';

/** Written as the command line writes it, so that a cell like a formula stays text. */
export function tableFile(stem: string, format: LineFormat, columns: string[], rows: Cell[][]): File {
  const lines = (format === 'jsonl' ? rows : [columns, ...rows]).map((cells) => tableLine(columns, cells, format));
  // Some browsers add an extension that suits the type.
  return new File([lines.join('')], `${stem}.${format}`, { type: 'application/octet-stream' });
}

// A browser may start reading the address well after the click.
const KEPT_MS = 60_000;

export function saveFile(file: File): void {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement('a'), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}
