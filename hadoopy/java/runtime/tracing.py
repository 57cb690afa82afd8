"""Runs ported code under the name and the line numbers of its Java source, so that tracebacks show the Java."""

import ast


def run_as_java(namespace: dict[str, object], java_file: str, java_lines: list[int], python: str) -> None:
    """`java_lines` has an entry for each line of `python`."""
    tree = ast.parse(python)
    for node in ast.walk(tree):
        if line := getattr(node, "lineno", None):
            place = {"lineno": java_lines[line - 1], "col_offset": -1}  # a column would point into the Python
            for name, number in place.items():
                setattr(node, name, number)
                setattr(node, f"end_{name}", number)
    exec(compile(tree, java_file, "exec"), namespace)
