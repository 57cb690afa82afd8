"""Apache Commons: `logging`, and the StringUtils of `lang` and `lang3`."""
