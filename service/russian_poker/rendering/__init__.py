"""The text and HTML layout that statements, the rules sheet and reports share."""
