"""The callback through which slow work shows that it is alive."""


class Progressable:
    """Something to tell that work goes on, so that its task is not timed out."""

    __slots__ = ()

    def progress(self) -> None:
        """Reports that work is going on."""
        raise NotImplementedError(f"{type(self).__name__} must define progress()")
