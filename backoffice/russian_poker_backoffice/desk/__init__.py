"""The desk: pages in the auditor's own browser, which write profiles and run the commands."""
