"""An attempt in a process of its own, on this machine or on Spark: its supervisor, and what it inherits."""
