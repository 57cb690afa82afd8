"""What shows a job to people: the `job` and `history` commands, and their pages."""
