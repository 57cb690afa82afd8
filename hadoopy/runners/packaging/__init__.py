"""A job as bytes, for an interpreter that has never seen the user's program."""
