"""One round's audit: a verdict for each box, and the mistakes that would explain it."""
