"""What the back office's commands share: options, reading logs on several cores, and output."""
