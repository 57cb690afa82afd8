"""Hadoop's container files: SequenceFile, and the MapFiles that are built on it."""
