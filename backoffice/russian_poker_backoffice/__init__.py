"""The back office: audits a casino's logs, and finds and studies its rules."""

import os
from pathlib import Path

from russian_poker.i18n.formatter import add_catalogues

add_catalogues(Path(__file__).parent / "catalogues")

# Work is shared among processes, and NumPy's own threads would only get in their way.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
