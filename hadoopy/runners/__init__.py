"""Where tasks run: in the caller, in local processes, or on Spark."""
