"""Compiles every Cython module. `cythonize` follows .pxd imports, so an edit never leaves stale code behind."""

import os
import sys

from Cython.Build import cythonize
from setuptools import Extension, setup

# Plain method descriptors without keywords are the calls that CPython makes fastest.
DIRECTIVES = {"language_level": 3, "binding": False, "always_allow_keywords": False, "auto_pickle": False}

# CFLAGS replaces Python's own flags, so one that says nothing of optimization would otherwise turn it off.
FLAGS = [] if "-O" in os.environ.get("CFLAGS", "") else ["-O3", "-g0"]
if sys.platform == "linux":
    FLAGS.append("-fno-plt")  # saves a jump on each call into Python

modules = Extension("*", ["hadoopy/**/*.pyx"], extra_compile_args=FLAGS)
setup(
    ext_modules=cythonize([modules], build_dir="build/cython", compiler_directives=DIRECTIVES, quiet=True),
    options={"build_ext": {"parallel": os.cpu_count()}},
)
