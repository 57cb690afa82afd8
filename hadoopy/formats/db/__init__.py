"""Databases as a job's input and output, on SQLAlchemy, which is imported on first use."""
