"""30 iterations of LLGC in SciPy sparse. Only they are timed: not the building or normalising of the matrix."""
import json
import statistics
import sys
import time
from pathlib import Path

import numpy as np
from scipy import sparse

ALPHA, ITERATIONS = 0.99, 30

folder, repeats = Path(sys.argv[1]), int(sys.argv[2])
offsets, targets = (np.fromfile(folder / name, np.int32) for name in ("offsets", "targets"))
labels = np.fromfile(folder / "labels", np.int8)
theirs = np.fromfile(folder / "coordinates").reshape(-1, 2)

nodes, pairs = len(theirs), len(labels)
offsets = np.pad(offsets, (0, nodes - pairs), "edge")
half = sparse.csr_array((np.ones(len(targets)), targets + pairs, offsets), shape=(nodes, nodes))
half.sort_indices()
matrix = half + half.T
del half
scale = np.sqrt(ALPHA / np.maximum(matrix.sum(axis=1), 1))
matrix.data *= scale[matrix.indices]
matrix.data *= np.repeat(scale, np.diff(matrix.indptr))
base = np.zeros((nodes, 2))
labelled = np.flatnonzero(labels >= 0)
base[labelled, labels[labelled]] = 1 - ALPHA

seconds = []
for _ in range(repeats):
    started = time.perf_counter()
    coordinates = np.zeros_like(base)
    for _ in range(ITERATIONS):
        coordinates = matrix @ coordinates
        coordinates += base
    seconds.append(time.perf_counter() - started)

difference = float(np.abs(coordinates - theirs).max())
print(json.dumps({"iterationSeconds": statistics.median(seconds), "largestDifference": difference}))
