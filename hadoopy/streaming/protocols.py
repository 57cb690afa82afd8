"""The forms in which records travel to and from a program, and the settings that choose them."""

import enum

from hadoopy.conf import Configuration
from hadoopy.core import Source
from hadoopy.formats._lines import RECORD_LIMIT
from hadoopy.formats.settings import as_bytes
from hadoopy.formats.text import DEFAULT_RECORD_LIMIT
from hadoopy.io import BytesWritable, NullWritable, Text
from hadoopy.streaming import _wire
from hadoopy.streaming.exchange import Exchange
from hadoopy.typedbytes import TypedBytesWritable

# The four ends that `-io` sets at once. A combiner goes by the reducer's.
MAP_INPUT, MAP_OUTPUT = "stream.map.input", "stream.map.output"
REDUCE_INPUT, REDUCE_OUTPUT = "stream.reduce.input", "stream.reduce.output"
ENDS = (MAP_INPUT, MAP_OUTPUT, REDUCE_INPUT, REDUCE_OUTPUT)
KEY_FIELDS = {MAP_OUTPUT: "stream.num.map.output.key.fields", REDUCE_OUTPUT: "stream.num.reduce.output.key.fields"}


class Protocol(enum.Enum):
    """Each value is the key class and the value class of what a program writes."""

    text = (Text, Text)
    keyonlytext = (Text, NullWritable)
    rawbytes = (BytesWritable, BytesWritable)
    typedbytes = (TypedBytesWritable, TypedBytesWritable)


def protocol_at(conf: Configuration, end: str) -> Protocol:
    name = conf.getTrimmed(end, "text").lower()
    if name not in Protocol.__members__:
        raise ValueError(f"{end} (or -io) is {name!r}; it must be one of {', '.join(Protocol.__members__)}")
    return Protocol[name]


def separator_at(conf: Configuration, end: str) -> bytes:
    return as_bytes(conf.get(f"{end}.field.separator") or "\t")


def key_fields_at(conf: Configuration, end: str) -> int:
    return max(conf.getInt(KEY_FIELDS[end], 1), 1)


def encoder_at(conf: Configuration, end: str, source: Source, with_key: bool) -> _wire.Encoder:
    """Only plain text can leave the key out."""
    match protocol := protocol_at(conf, end):
        case Protocol.rawbytes:
            return _wire.RawEncoder(source)
        case Protocol.typedbytes:
            return _wire.TypedEncoder(source)
    with_value = protocol is Protocol.text
    return _wire.TextEncoder(source, separator_at(conf, end), with_key or not with_value, with_value)


def decoder_at(conf: Configuration, end: str, file: Exchange) -> Source:
    match protocol := protocol_at(conf, end):
        case Protocol.rawbytes:
            return _wire.RawDecoder(file)
        case Protocol.typedbytes:
            return _wire.TypedDecoder(file)
    separator = separator_at(conf, end) if protocol is Protocol.text else None
    limit = conf.getLongBytes(RECORD_LIMIT, DEFAULT_RECORD_LIMIT)
    return _wire.TextDecoder(file, separator, key_fields_at(conf, end), limit)
