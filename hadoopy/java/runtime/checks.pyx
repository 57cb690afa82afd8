"""The checks that Java makes at run time and Python does not."""


def non_negative(position, /):
    """An array index. Python would count a negative one from the end."""
    if position < 0:
        raise IndexError(f"Index {position} out of bounds")
    return position


def not_null(value, /):
    """Fails where Java would unbox a null, or switch on one."""
    if value is None:
        from hadoopy.java.lang import NullPointerException

        raise NullPointerException()
    return value


def cast(cls, value, /):
    """`(cls) value`"""
    if value is None or isinstance(value, cls):
        return value
    from hadoopy.java.lang import Class, ClassCastException

    raise ClassCastException(f"class {Class.getName(type(value))} cannot be cast to class {Class.getName(cls)}")
