"""Holds the reduce-side join, under the name that Hadoop gives it."""
