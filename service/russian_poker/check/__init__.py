"""One box given as named fields of text: on the command line, in a form or in a row."""
