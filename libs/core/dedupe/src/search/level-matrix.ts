import { bytesOf } from '@samesay/math';
import { LARGEST_VECTOR_LEVEL } from '@samesay/model';

/** Vectors at a byte a value, for the matrix kernel. Only their directions are kept. */
export class LevelMatrix {
  private readonly levels: Int8Array;

  constructor(
    readonly rows: number,
    readonly width: number,
  ) {
    this.levels = new Int8Array(rows * width);
  }

  set(row: number, vector: Float32Array): void {
    const { levels, width } = this;
    let largest = 0;
    for (let at = 0; at < width; at++) largest = Math.max(largest, Math.abs(vector[at]));
    const scale = LARGEST_VECTOR_LEVEL / (largest || 1);
    for (let at = 0; at < width; at++) levels[row * width + at] = Math.floor(scale * vector[at] + 0.5);
  }

  row(row: number): Int8Array {
    return this.levels.subarray(row * this.width, (row + 1) * this.width);
  }

  /** These rows, end to end. */
  gather(rows: number[]): Uint8Array {
    const gathered = new Int8Array(rows.length * this.width);
    rows.forEach((row, place) => gathered.set(this.row(row), place * this.width));
    return bytesOf(gathered);
  }
}
