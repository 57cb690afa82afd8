"""Ctrl-C reaches only the main thread. Threads that would keep the program running ask here."""

import sys
import threading


def program_was_interrupted() -> bool:
    """Whether the main thread has ended, by a KeyboardInterrupt."""
    return isinstance(getattr(sys, "last_value", None), KeyboardInterrupt) and not threading.main_thread().is_alive()
