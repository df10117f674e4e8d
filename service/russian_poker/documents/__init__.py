"""Answers, problems and digests as JSON."""
