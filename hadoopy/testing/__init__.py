"""Tests for mappers, reducers and whole jobs, run in this process on records in memory."""

from hadoopy.testing.check import CombinerError, ValueOrderWarning
from hadoopy.testing.drivers import MapDriver, MapReduceDriver, ReduceDriver
from hadoopy.testing.jobs import run_job
from hadoopy.testing.pairs import Pair

__all__ = ["CombinerError", "MapDriver", "MapReduceDriver", "Pair", "ReduceDriver", "ValueOrderWarning", "run_job"]
