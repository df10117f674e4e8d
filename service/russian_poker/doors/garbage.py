"""How often a process that answers many rounds collects its garbage."""

import gc


def collect_garbage_rarely() -> None:
    """A group of rounds makes thousands of objects, and few that only the collector could free."""
    gc.freeze()  # What is loaded by now lives for good.
    gc.set_threshold(20_000)
