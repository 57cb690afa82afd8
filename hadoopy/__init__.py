"""Hadoop MapReduce's two programming APIs in Python: `hadoopy.mapred` (old) and `hadoopy.mapreduce` (new)."""

import os
import sys
from importlib.machinery import PathFinder

__version__ = "0.1.0"

# Python started in a clone's root finds the source folder before any installed copy.
if not PathFinder.find_spec("_records", [os.path.join(__path__[0], "core")]):
    sys.exit(
        f"hadoopy is not compiled in {os.path.dirname(__path__[0])}: run `pip install -e .` there, "
        "or start Python in another folder to use an installed copy"
    )
