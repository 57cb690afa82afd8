"""Typed bytes: the self-describing binary format of Streaming's `-io typedbytes`."""

from hadoopy.typedbytes.values import Type, TypedBytesInput, TypedBytesOutput, TypedBytesWritable

__all__ = ["Type", "TypedBytesInput", "TypedBytesOutput", "TypedBytesWritable"]
