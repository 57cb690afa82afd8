"""Mappers that come with the new API."""

from hadoopy.mapreduce.lib.map.stock import InverseMapper, RegexMapper, TokenCounterMapper
from hadoopy.mapreduce.lib.map.threaded import MultithreadedMapper

__all__ = ["InverseMapper", "MultithreadedMapper", "RegexMapper", "TokenCounterMapper"]
