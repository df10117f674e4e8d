"""Comparing what a table paid with what it owed, and naming the likely slip."""
