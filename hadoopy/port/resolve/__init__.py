"""Names become the classes, methods and variables that they mean."""
