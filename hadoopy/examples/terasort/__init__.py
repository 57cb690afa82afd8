"""The sort benchmark: TeraGen writes 100-byte rows, TeraSort sorts them, and TeraValidate checks the result."""

from hadoopy.examples.terasort.formats import TeraInputFormat, TeraOutputFormat
from hadoopy.examples.terasort.teragen import TeraGen
from hadoopy.examples.terasort.terasort import TeraSort
from hadoopy.examples.terasort.teravalidate import TeraValidate

__all__ = ["TeraGen", "TeraInputFormat", "TeraOutputFormat", "TeraSort", "TeraValidate"]
