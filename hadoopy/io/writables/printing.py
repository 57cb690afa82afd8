"""NumPy's, pandas' and Arrow's objects as Python's own, for text output: their own printing leaves parts out."""

LIBRARIES = ("numpy", "pandas", "pyarrow")


def spelt_out(item: object) -> object:
    if isinstance(item, dict):
        return {spelt_out(name): spelt_out(member) for name, member in item.items()}
    for container in (tuple, list, set, frozenset):
        if isinstance(item, container):
            return container(map(spelt_out, item))
    library = type(item).__module__.partition(".")[0]
    if library not in LIBRARIES:
        return item
    if library == "numpy" and hasattr(item, "dtype") and hasattr(item, "astype") and item.dtype.kind in "mM":
        item = item.astype(str)  # As bare numbers, which is how `tolist` gives nanoseconds, times would mean nothing.
    for way in ("to_dict", "to_pylist", "as_py", "tolist"):
        if hasattr(item, way):
            plain = getattr(item, way)()
            return plain if type(plain) is type(item) else spelt_out(plain)
    return item
