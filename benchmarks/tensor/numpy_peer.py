"""usage: numpy_peer.py PATTERN SECONDS

The cases of cases.hpp in NumPy, printed as Google Benchmark's JSON. The interpreter's own time for
a call is measured on one element and taken off, since a C++ user would not pay it.
"""

import json
import re
import sys
import timeit

import numpy as np

pattern, seconds = sys.argv[1], float(sys.argv[2])
results = []


def nanoseconds(step):
    count = max(1, int(seconds / timeit.timeit(step, number=1)))
    return timeit.timeit(step, number=count) / count * 1e9


def copier(view, fresh):
    out = view.copy()
    return view.copy if fresh else lambda: np.copyto(out, view) or out


def measure(name, make_view, fresh):
    if not re.search(pattern, f"{name}|NumPy"):
        return
    step = copier(make_view(), fresh)
    elements = step().ravel().astype(np.uint64)
    checksum = int(elements @ np.arange(1, elements.size + 1, dtype=np.uint64)) % 1000000007
    time = nanoseconds(step) - nanoseconds(copier(np.zeros(1), fresh))
    results.append({"name": f"{name}|NumPy", "real_time": time, "checksum": checksum})


def counting(height, width):
    return np.arange(height * width, dtype=np.int64).reshape(height, width)


for size, n in ("64 KiB", 2**13), ("64 MiB", 2**23):
    views = {
        "rows": lambda: counting(2 * n // 512, 512)[::2],
        "step 2": lambda: counting(1, 2 * n)[0, ::2],
        "reversed": lambda: counting(1, n)[0, ::-1],
        "column": lambda: counting(n, 8)[:, 3],
        "runs of 3": lambda: counting(n // 3, 4)[:, :3],
    }
    for name, make_view in views.items():
        for output in "warm", "fresh":
            measure(f"copy {name}, {size}, {output}", make_view, output == "fresh")

for power in 16, 20, 26:
    measure(f"copy bits, 2^{power}", lambda: np.resize(np.arange(7) < 3, 2**power + 3)[3:], True)

json.dump({"benchmarks": results}, sys.stdout)
