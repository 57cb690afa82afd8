"""Java's exceptions. The commonest are Python's own under Java's names, so that a `catch` takes what Python raises."""

import builtins
import sys
from typing import Self

from hadoopy.java._values import overridable, to_string

Exception = builtins.Exception
AssertionError = builtins.AssertionError
ArithmeticException = ArithmeticError
ArrayIndexOutOfBoundsException = IndexError
FileNotFoundException = FileNotFoundError
IllegalArgumentException = ValueError
IllegalStateException = RuntimeError
IOException = OSError
OutOfMemoryError = MemoryError
StackOverflowError = RecursionError

_BUILTIN_NAMES: dict[type, str] = {
    ArithmeticError: "java.lang.ArithmeticException",
    AssertionError: "java.lang.AssertionError",
    AttributeError: "java.lang.NullPointerException",
    Exception: "java.lang.Exception",
    FileNotFoundError: "java.io.FileNotFoundException",
    IndexError: "java.lang.ArrayIndexOutOfBoundsException",
    LookupError: "java.util.NoSuchElementException",
    MemoryError: "java.lang.OutOfMemoryError",
    OSError: "java.io.IOException",
    RecursionError: "java.lang.StackOverflowError",
    RuntimeError: "java.lang.IllegalStateException",
    TypeError: "java.lang.NullPointerException",
    ValueError: "java.lang.IllegalArgumentException",
}


def builtin_exception_name(cls: type) -> str | None:
    """The Java name of one of Python's own exceptions."""
    names = (_BUILTIN_NAMES[base] for base in cls.__mro__ if base in _BUILTIN_NAMES)
    return next(names, None) if cls.__module__ == "builtins" else None


class Throwable(BaseException):
    """Its methods work on any Python exception, given first: `Throwable.getMessage(error)`."""

    JAVA_NAME = "java.lang.Throwable"

    def __init_subclass__(cls, package: str = "lang") -> None:
        if cls.__module__.startswith("hadoopy.java."):
            cls.JAVA_NAME = f"java.{package}.{cls.__name__}"

    @overridable
    def getMessage(self: BaseException) -> str | None:
        if isinstance(self, ZeroDivisionError):
            return "/ by zero"
        return None if not self.args or self.args[0] is None else str(self)

    @overridable
    def getLocalizedMessage(self: BaseException) -> str | None:
        return Throwable.getMessage(self)

    @overridable
    def getCause(self: BaseException) -> BaseException | None:
        return self.__cause__

    @overridable
    def initCause(self: BaseException, cause: BaseException | None) -> BaseException:
        self.__cause__ = cause
        return self

    @overridable
    def addSuppressed(self: BaseException, other: BaseException) -> None:
        vars(self).setdefault("_suppressed", []).append(other)

    @overridable
    def getSuppressed(self: BaseException) -> list[BaseException]:
        return list(vars(self).get("_suppressed", ()))

    @overridable
    def getStackTrace(self: BaseException) -> list[str]:
        """One line for each frame, the innermost first."""
        import traceback

        frames = reversed(traceback.extract_tb(self.__traceback__))
        return [f"{frame.name}({frame.filename}:{frame.lineno})" for frame in frames]

    def fillInStackTrace(self) -> Self:
        return self

    @overridable
    def toString(self: BaseException) -> str:
        from hadoopy.java.lang.objects import Class

        message = Throwable.getLocalizedMessage(self)
        return Class.getName(type(self)) + ("" if message is None else f": {message}")

    @overridable
    def printStackTrace(self: BaseException, out: object = None) -> None:
        lines = [to_string(self), *(f"\tat {frame}" for frame in Throwable.getStackTrace(self))]
        if self.__cause__ is not None:
            lines.append(f"Caused by: {to_string(self.__cause__)}")
        if hasattr(out, "println"):
            out.println("\n".join(lines))
        else:
            print(*lines, sep="\n", file=sys.stderr)


class Error(Throwable): ...


class LinkageError(Error): ...


class ExceptionInInitializerError(LinkageError): ...


class NoClassDefFoundError(LinkageError): ...


class InternalError(Error): ...


class RuntimeException(Throwable, Exception): ...


class ArrayStoreException(RuntimeException): ...


class ClassCastException(RuntimeException): ...


class IndexOutOfBoundsException(RuntimeException): ...


class StringIndexOutOfBoundsException(IndexOutOfBoundsException): ...


class NegativeArraySizeException(RuntimeException): ...


class NullPointerException(RuntimeException): ...


class SecurityException(RuntimeException): ...


class UnsupportedOperationException(RuntimeException): ...


class NumberFormatException(Throwable, ValueError): ...


class CloneNotSupportedException(Throwable, Exception): ...


class InterruptedException(Throwable, Exception): ...


class ReflectiveOperationException(Throwable, Exception): ...


class IllegalAccessException(ReflectiveOperationException): ...


class InstantiationException(ReflectiveOperationException): ...


class NoSuchFieldException(ReflectiveOperationException): ...


class NoSuchMethodException(ReflectiveOperationException): ...


class InvocationTargetException(ReflectiveOperationException, package="lang.reflect"):
    def getTargetException(self) -> BaseException | None:
        return self.__cause__


class ConcurrentModificationException(RuntimeException, package="util"): ...


class EmptyStackException(RuntimeException, package="util"): ...


class NoSuchElementException(RuntimeException, LookupError, package="util"): ...


class InputMismatchException(NoSuchElementException, package="util"): ...


class IllegalFormatException(Throwable, ValueError, package="util"): ...


class IllegalFormatConversionException(IllegalFormatException, package="util"): ...


class MissingFormatArgumentException(IllegalFormatException, package="util"): ...


class UnknownFormatConversionException(IllegalFormatException, package="util"): ...


class UnsupportedEncodingException(Throwable, OSError, package="io"): ...


class InterruptedIOException(Throwable, OSError, package="io"): ...


class UncheckedIOException(RuntimeException, package="io"): ...


_ALSO_CAUGHT: dict[type, tuple[type[BaseException], ...]] = {
    Throwable: (Exception,),
    Error: (AssertionError, MemoryError, RecursionError),
    RuntimeException: (ValueError, RuntimeError, ArithmeticError, LookupError, AttributeError, TypeError),
    NullPointerException: (AttributeError, TypeError),
    IndexOutOfBoundsException: (IndexError,),
}


def catching(cls: type[BaseException]) -> tuple[type[BaseException], ...]:
    """The Python classes that Java's `catch (cls e)` takes: `except catching(RuntimeException):`."""
    return (cls, *_ALSO_CAUGHT.get(cls, ()))
