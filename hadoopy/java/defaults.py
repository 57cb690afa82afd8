"""What a Java program sets for its whole process: its locale, its time zone and System's properties."""

# By class. They are in one table so that a task which starts in a fresh interpreter can be sent them.
DEFAULTS: dict[str, object] = {}
