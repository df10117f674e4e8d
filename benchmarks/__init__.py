"""Speed and memory, as ratios from one run. docs/performance.md has the method."""

import os

# The solver sets this too, which is too late where NumPy is imported before it.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
