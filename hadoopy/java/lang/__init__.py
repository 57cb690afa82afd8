"""`java.lang`. A String, a char or a number is Python's own, and comes first in a call: `String.trim(line)`."""

from hadoopy.java.exports import lazy_exports

__all__, __getattr__ = lazy_exports(
    __name__,
    {
        ".boxes": "Boolean Byte Integer Long Number Short",
        ".builder": "StringBuffer StringBuilder",
        ".character": "Character",
        ".maths": "Math",
        "..object_model": "AutoCloseable",
        ".objects": "Class ClassLoader Cloneable Comparable Iterable Object Runnable Void",
        ".reals": "Double Float",
        ".strings": "CharSequence String",
        ".system": "Runtime System",
        ".threads": "Thread ThreadLocal",
        "..classes": "ClassNotFoundException",
        "..exceptions": """ArithmeticException ArrayIndexOutOfBoundsException ArrayStoreException AssertionError
            ClassCastException CloneNotSupportedException Error Exception ExceptionInInitializerError
            IllegalAccessException IllegalArgumentException IllegalStateException IndexOutOfBoundsException
            InstantiationException InternalError InterruptedException LinkageError NegativeArraySizeException
            NoClassDefFoundError NoSuchFieldException NoSuchMethodException NullPointerException NumberFormatException
            OutOfMemoryError ReflectiveOperationException RuntimeException SecurityException StackOverflowError
            StringIndexOutOfBoundsException Throwable UnsupportedOperationException catching""",
        "..runtime.enums": "Enum",
    },
)
