"""Files and batches of many rounds, cut into documents and answered one by one."""
