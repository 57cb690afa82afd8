"""Python statements become text. Nothing here knows Java."""
