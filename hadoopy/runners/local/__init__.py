"""The default runner: each attempt in a process of its own, on this machine."""
