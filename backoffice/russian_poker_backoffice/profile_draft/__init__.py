"""The `profile` command, which surveys an export and drafts the file that `logs.profile` reads."""
