"""JSON in and JSON out. The routes, the batches and the command line all go through `desk`."""
