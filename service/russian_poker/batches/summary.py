"""The former name of `BatchSummary`."""

from russian_poker.batches.batch_summary import BatchSummary

LogSummary = BatchSummary
