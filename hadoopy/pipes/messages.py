"""The codes of the Pipes protocol. A message is its code, then its fields: variable-length numbers, and strings."""

import enum

VERSION = 0


class Down(enum.IntEnum):
    """From the framework to the program."""

    START = 0
    SET_JOB_CONF = 1
    SET_INPUT_TYPES = 2
    RUN_MAP = 3
    MAP_ITEM = 4
    RUN_REDUCE = 5
    REDUCE_KEY = 6
    REDUCE_VALUE = 7
    CLOSE = 8
    AUTHENTICATION_REQ = 10


class Up(enum.IntEnum):
    """From the program to the framework."""

    OUTPUT = 50
    PARTITIONED_OUTPUT = 51
    STATUS = 52
    PROGRESS = 53
    DONE = 54
    REGISTER_COUNTER = 55
    INCREMENT_COUNTER = 56
    AUTHENTICATION_RESP = 57


# The fields of each message that may follow authentication: a number, a string or a float.
UP_FIELDS = {
    Up.OUTPUT: b"ss",
    Up.PARTITIONED_OUTPUT: b"nss",
    Up.STATUS: b"s",
    Up.PROGRESS: b"f",
    Up.DONE: b"",
    Up.REGISTER_COUNTER: b"nss",
    Up.INCREMENT_COUNTER: b"nn",
}


class ProtocolError(OSError):
    """The program sent something that is not a Pipes message."""
