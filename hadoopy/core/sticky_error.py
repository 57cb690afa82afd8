"""Errors that cost records, and so must end the attempt even where user code catches them."""

from typing import NoReturn


class StickyError:
    def __init__(self, error: BaseException) -> None:
        self._error = error
        self._traceback = error.__traceback__

    def raise_again(self) -> NoReturn:
        # Left alone, the traceback would grow with every record.
        raise self._error.with_traceback(self._traceback)
