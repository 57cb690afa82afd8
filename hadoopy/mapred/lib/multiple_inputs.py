"""The old API's MultipleInputs."""

from hadoopy.mapreduce.lib import input


class MultipleInputs(input.MultipleInputs):
    """Gives each of a JobConf's input paths a format, and perhaps a mapper, of its own."""
