"""Renders the templates. Every page is one file, with its stylesheet inside, and all text in it is escaped."""

import functools

import jinja2

from hadoopy.history import units
from hadoopy.views.text import printable, printable_lines


def render(template: str, **values: object) -> bytes:
    """The page in UTF-8. Bytes that were not text show as question marks."""
    return _environment().get_template(template).render(values).encode(errors="replace")


@functools.cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("hadoopy.views"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        number="{:,}".format,
        size=units.size,
        duration=units.duration,
        moment=units.moment,
        plural=units.plural,
        percent=units.percent,
        byte_range=units.byte_range,
        printable=printable,
        printable_lines=printable_lines,
    )
    return environment
