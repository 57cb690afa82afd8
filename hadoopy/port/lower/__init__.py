"""The typed tree becomes Python statements."""
