"""Programs that a task starts, for Streaming and Pipes."""
