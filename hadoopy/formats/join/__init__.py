"""Map-side joins of tables that are sorted and partitioned alike."""
