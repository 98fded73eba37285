"""The outside reference for the family-wise test: SciPy, and plain NumPy. Usage: reference.py FILE CELLS DRAWS"""

import json
import sys
import time

import numpy as np
import scipy
from scipy.stats import permutation_test

BATCH = 200

sums = np.fromfile(sys.argv[1], dtype=np.int8).reshape(-1, int(sys.argv[2])).astype(np.float64)
draws = int(sys.argv[3])
clusters = len(sums)


def peak(signs, axis=-1):
    return np.abs(signs @ sums).max(axis=axis)


def with_scipy():
    # With one sample, "samples" flips the sign of each observation. All cells share the flips of a vector of ones.
    return permutation_test(
        (np.ones(clusters),), peak, permutation_type="samples", vectorized=True,
        n_resamples=draws, batch=BATCH, alternative="greater", random_state=1,
    ).pvalue


def with_numpy():
    random = np.random.default_rng(1)
    observed = peak(np.ones(clusters))
    sizes = [min(BATCH, draws - start) for start in range(0, draws, BATCH)]
    extreme = sum((peak(random.integers(0, 2, (size, clusters)) * 2.0 - 1) >= observed).sum() for size in sizes)
    return (extreme + 1) / (draws + 1)


def timed(name, test):
    wall, cpu = time.perf_counter(), time.process_time()
    p = float(test())
    return {"name": name, "p": p, "wall": time.perf_counter() - wall, "cpu": time.process_time() - cpu}


print(json.dumps([timed(f"SciPy {scipy.__version__}", with_scipy), timed(f"NumPy {np.__version__}", with_numpy)]))
