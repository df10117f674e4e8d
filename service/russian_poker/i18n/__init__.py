"""What every floor says, and how it is put into a language."""
