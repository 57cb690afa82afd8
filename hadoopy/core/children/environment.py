"""The job's settings, as far as a user's program may see them."""

import os
import re

from hadoopy.conf import Configuration
from hadoopy.conf.names import old_names
from hadoopy.conf.secrets import mask_urls, withheld_from_programs
from hadoopy.conf.variables import SETTING as COMMAND_ENVIRONMENT

# Linux refuses to start a program with a longer `name=value`.
_LONGEST_VARIABLE = 128 * 1024 - 1


def shareable_settings(conf: Configuration) -> dict[str, str]:
    """The settings that a program may see: under their old and new names, and without secrets."""
    settings: dict[str, str] = {}
    for name, raw in conf:
        try:
            value = conf.get(name, raw)
        except ValueError:  # Its references go in a circle, which matters only to a program that reads it.
            value = raw
        # Secrets go by name, also where another setting refers to one: a password that is a common word must not be
        # blanked out of paths. The child gets `-cmdenv` values as variables of their own.
        if name != COMMAND_ENVIRONMENT and not withheld_from_programs(conf, name):
            settings |= dict.fromkeys((name, *old_names(name)), mask_urls(value))
    return settings


def settings_as_variables(conf: Configuration) -> dict[str, str]:
    """The shareable settings that an environment can hold, with an underscore for each other sign in a name."""
    limit = conf.getInt("stream.jobconf.truncate.limit", -1)
    variables = {
        re.sub("[^0-9A-Za-z]", "_", name): value[:limit] if limit >= 0 else value
        for name, value in shareable_settings(conf).items()
    }
    return {
        name: value
        for name, value in variables.items()
        if "\0" not in value and len(os.fsencode(f"{name}={value}")) <= _LONGEST_VARIABLE
    }
