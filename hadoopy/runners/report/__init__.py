"""What a running job shows its user: the log and the progress bars."""
