"""What the back office's commands share: options, inputs, processes and progress."""
