"""The one seed of every random test. They must pass on any: TEST_SEED=7 make test."""

import os

SEED = int(os.environ.get("TEST_SEED", 0))
