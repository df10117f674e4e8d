"""Speed and memory, as ratios from one run. docs/performance.md has the method."""
