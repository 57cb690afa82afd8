"""Runs a job on Spark, which places its tasks, carries its shuffle, and repeats what a lost machine held."""

import importlib.util

from hadoopy.runners.base import Runner

__all__ = ["SparkRunner"]


def __getattr__(name: str) -> type[Runner]:
    """Loads the driver's side on first use, since workers import this package too."""
    if name not in __all__:
        raise AttributeError(name)
    if importlib.util.find_spec("pyspark") is None:
        raise ValueError('Jobs on Spark need the spark extra. In hadoopy\'s folder, run: pip install ".[spark]"')
    from hadoopy.runners.spark.runner import SparkRunner

    return SparkRunner
