/** Row-major float32 values. */
export interface Tensor {
  shape: number[];
  data: Float32Array;
}

/** Named tensors, read one at a time so that a whole backbone need never be in memory. */
export interface Weights {
  names: string[];
  read(name: string): Tensor;
}

export function sizeOf(shape: number[]): number {
  return shape.reduce((size, length) => size * length, 1);
}

export function filledTensor(shape: number[], draw?: () => number): Tensor {
  const data = new Float32Array(sizeOf(shape));
  if (draw) for (let index = 0; index < data.length; index++) data[index] = draw();
  return { shape, data };
}

export function weightsOf(tensors: Map<string, Tensor>): Weights {
  return {
    names: [...tensors.keys()],
    read(name: string): Tensor {
      const tensor = tensors.get(name);
      if (!tensor) throw new Error(`No tensor is named ${name}.`);
      return tensor;
    },
  };
}

/** Every tensor of every layer; where two have the same name, the later layer's. */
export function overlay(...layers: Weights[]): Weights {
  const owners = new Map(layers.flatMap((layer) => layer.names.map((name) => [name, layer] as const)));
  return { names: [...owners.keys()], read: (name) => (owners.get(name) ?? layers[0]).read(name) };
}

export function selectWeights(weights: Weights, keep: (name: string) => boolean): Weights {
  return { names: weights.names.filter(keep), read: (name) => weights.read(name) };
}

/** Joins tensors along their first axis. */
export function stackRows(tensors: Tensor[]): Tensor {
  const rows = tensors.reduce((count, { shape }) => count + shape[0], 0);
  const stacked = filledTensor([rows, ...tensors[0].shape.slice(1)]);
  let offset = 0;
  for (const { data } of tensors) {
    stacked.data.set(data, offset);
    offset += data.length;
  }
  return stacked;
}

export function rowOf({ shape, data }: Tensor, row: number): Float32Array {
  return data.subarray(row * shape[1], (row + 1) * shape[1]);
}

export function dot(left: Float32Array, right: Float32Array): number {
  let sum = 0;
  for (let index = 0; index < left.length; index++) sum += left[index] * right[index];
  return sum;
}

/** Adds `scale` times `values` to `sum`, in place. */
export function addScaled(sum: Float32Array, values: Float32Array, scale: number): void {
  for (let index = 0; index < sum.length; index++) sum[index] += scale * values[index];
}

export function unitLength(vector: Float32Array): Float32Array {
  const length = Math.sqrt(dot(vector, vector)) || 1;
  const unit = new Float32Array(vector.length);
  for (let index = 0; index < unit.length; index++) unit[index] = vector[index] / length;
  return unit;
}

export function bytesOf(values: ArrayBufferView): Uint8Array {
  return new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
}

/** Copies, since bytes off the wire need not be aligned to four. */
export function floatsOf(bytes: Uint8Array): Float32Array {
  return new Float32Array(new Uint8Array(bytes).buffer);
}

export function mean(values: number[]): number {
  return values.reduce((sum, value) => sum + value) / values.length;
}
