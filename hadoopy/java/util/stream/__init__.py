"""`java.util.stream`. Every stream is sequential."""

from hadoopy.java.util.stream.collectors import Collector, Collectors
from hadoopy.java.util.stream.streams import DoubleStream, IntStream, LongStream, Stream, StreamSupport

__all__ = ["Collector", "Collectors", "DoubleStream", "IntStream", "LongStream", "Stream", "StreamSupport"]
