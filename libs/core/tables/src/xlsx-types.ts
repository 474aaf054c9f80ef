// A sheet has a type for each cell. This finds the one that each column keeps in a result.
import type { Cell } from './cell';
import type { ColumnType } from './column-type';
import { nanosecondsOf } from './exact-values';
import type { NumberStyle } from './xlsx-numbers';

/** Of a column that has several, the one that shows the most. */
const TIME_KINDS = ['timestamp', 'date', 'duration', 'time'] as const;

export class SheetColumnSurvey {
  private readonly styles: Set<NumberStyle> = new Set();
  private readonly lookAlikes: Set<string> = new Set();
  private hasFraction: boolean = false;

  /** `style` is that of a cell which the sheet holds as a number. */
  add(cell: Cell, style: NumberStyle | undefined): void {
    if (style) this.styles.add(style);
    else if (typeof cell === 'string' && nanosecondsOf(cell) !== undefined) this.lookAlikes.add(cell);
    this.hasFraction ||= typeof cell === 'number' && !Number.isSafeInteger(cell);
  }

  /** Undefined if the column has no numbers or dates. */
  type(): ColumnType | undefined {
    const styles = [...this.styles];
    if (styles.length === 0) return undefined;
    const timeKind = TIME_KINDS.find((kind) => styles.some((style) => style.kind === kind));
    const [first, ...others] = styles.filter(({ kind }) => kind === (timeKind ?? 'number'));
    // One cell's currency or percent sign must not spread to the others.
    const numberFormat = timeKind || others.every(({ format }) => format === first.format) ? first.format : 0;
    if (timeKind) return { kind: timeKind, numberFormat, texts: [...this.lookAlikes] };
    return { kind: this.hasFraction ? 'float' : 'integer', numberFormat };
  }
}
