"""The `profile` command, which drafts a description of an export."""
