"""Files and batches of many rounds, cut into documents."""
